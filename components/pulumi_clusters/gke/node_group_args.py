"""The options of a GKE node pool."""

import math
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from pulumi_clusters.gke.rules.node_groups import group_problems
from pulumi_clusters.gke.values import ResourceName, Zone
from pulumi_clusters.options.base import Options
from pulumi_clusters.options.capacity import MachineCapacityArgs
from pulumi_clusters.options.node_group import Bounds, NodeGroupArgs, UpgradeArgs
from pulumi_clusters.options.values import ANY_CASE, Count, Flag, Input, Integer, Positive, matching
from pulumi_clusters.problems import Problem

MachineType = Annotated[
    str,
    matching(
        r"[a-z][a-z0-9]*(-[a-z0-9]+)+",
        "is not a Compute Engine machine type",
        "write one such as n2-standard-4",
    ),
]
GpuType = Annotated[
    str,
    matching(r"nvidia(-[a-z0-9]+)+", "is not a GPU type", "write one such as nvidia-l4"),
]
MetadataKey = Annotated[
    str, matching(r"[\w-]{1,127}", "a key is up to 127 letters, digits, '-' or '_'", "rename it")
]

_WEEK_SECONDS = 7 * 24 * 3600


class GkeGpuArgs(Options):
    """The GPUs of each node."""

    type: GpuType = Field(description="The accelerator type, such as nvidia-l4.")
    count: Positive = Field(default=1, description="GPUs on each node.")
    driver: Annotated[Literal["default", "latest", "none"], ANY_CASE] = Field(
        default="default", description="The driver that GKE installs; `none` leaves it to you."
    )


class GkeBlueGreenArgs(Options):
    """Bring up a whole new set of nodes, then drain the old set in batches."""

    batch_percentage: Positive = Field(
        default=25, le=100, description="The share of the old nodes drained at once, in percent."
    )
    batch_soak_seconds: Count = Field(
        default=0, le=_WEEK_SECONDS, description="The pause after each batch, in seconds."
    )
    soak_seconds: Count = Field(
        default=3600,
        le=_WEEK_SECONDS,
        description="How long the drained nodes are kept for a rollback, in seconds.",
    )


class GkeUpgradeArgs(UpgradeArgs):
    """How a pool's nodes are rolled. By default, through one extra node."""

    blue_green: GkeBlueGreenArgs | None = Field(
        default=None, description="Turns blue-green upgrades on. It excludes the surge settings."
    )

    # GKE takes only counts, so a percentage is resolved on the side that keeps more nodes up.
    def surge_nodes(self, bounds: Bounds) -> int:
        return 1 if self.max_surge is None else math.ceil(_nodes(self.max_surge, bounds.max))

    def unavailable_nodes(self, bounds: Bounds) -> int:
        return math.floor(_nodes(self.max_unavailable or 0, bounds.min))


class GkeNodeGroupArgs(NodeGroupArgs):
    """A GKE node pool."""

    unsupported: ClassVar[Mapping[str, str]] = {
        "ami_type": "use image_type",
        "fallback_machine_types": "a pool has one machine type, so add a group for each",
        "kind": "every pool is a managed instance group, so remove it",
        "launch_template": "use image_type, metadata and the disk options",
        "mode": "system pods run on any group without taints, so remove it",
    }

    machine_type: MachineType = Field(
        default="e2-standard-2", description="The Compute Engine machine type, x86 or Arm."
    )
    machine_capacity: MachineCapacityArgs | None = Field(
        default=None, description="What one machine holds, where its type's name does not say."
    )
    upgrade: GkeUpgradeArgs = Field(
        default_factory=GkeUpgradeArgs,
        description="Limits on a roll. A percentage surges by a share of the group's maximum, "
        "and takes down a share of its minimum.",
    )
    zones: list[Zone] | None = Field(
        default=None, min_length=1, description="The group's zones, if not the cluster's."
    )
    disk_size_gb: Integer = Field(
        default=100, ge=10, le=65536, description="The size of each node's boot disk, in GiB."
    )
    disk_type: Literal["pd-standard", "pd-balanced", "pd-ssd", "hyperdisk-balanced"] | None = Field(
        default=None, description="The boot disk's type. Unset lets GKE suit it to the machine."
    )
    image_type: Annotated[Literal["cos_containerd", "ubuntu_containerd"], ANY_CASE] = Field(
        default="cos_containerd", description="The nodes' operating system."
    )
    secure_boot: Flag = Field(default=True, description="Load only signed kernel modules.")
    gpu: GkeGpuArgs | None = Field(default=None, description="Attaches GPUs to each node.")
    metadata: Mapping[MetadataKey, Input[str]] = Field(
        default_factory=dict, max_length=200, description="Compute Engine instance metadata."
    )
    network_tags: list[ResourceName] = Field(
        default_factory=list, max_length=30, description="Firewall tags, besides the cluster's."
    )
    max_pods_per_node: Integer = Field(
        default=110, ge=8, le=256, description="It also sets each node's share of the pod range."
    )

    @property
    def upgrades_automatically(self) -> bool:
        """Unless told, yes; but a pinned version could not hold under it."""
        chosen = self.management.auto_upgrade
        return self.version is None if chosen is None else chosen

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from group_problems(self)


def _nodes(amount: int | str, total: int) -> float:
    text = str(amount)
    return int(text[:-1]) * total / 100 if text.endswith("%") else int(text)
