"""The options of an AKS node group."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from pulumi_clusters.aks.rules.node_groups import group_problems
from pulumi_clusters.aks.values import Zone
from pulumi_clusters.options.access import EntryName
from pulumi_clusters.options.capacity import MachineCapacityArgs
from pulumi_clusters.options.node_group import NodeGroupArgs, UpgradeArgs
from pulumi_clusters.options.values import (
    ANY_CASE,
    Count,
    Flag,
    Integer,
    Number,
    Positive,
    matching,
)
from pulumi_clusters.problems import Problem

VmSize = Annotated[
    str, matching(r"(?i)standard_[\w-]+", "is not a VM size", "write one such as Standard_D4ds_v5")
]


class AksUpgradeArgs(UpgradeArgs):
    """How fast a group's nodes are rolled. Unless told otherwise, AKS surges by 10%."""

    drain_timeout_minutes: Positive = Field(
        default=30, le=1440, description="How long a node may take to drain, in minutes."
    )
    node_soak_minutes: Count = Field(
        default=0, le=30, description="The pause after each node, in minutes."
    )


class AksNodeGroupArgs(NodeGroupArgs):
    """An AKS node pool."""

    unsupported: ClassVar[Mapping[str, str]] = {
        "ami_type": "use os_sku",
        "image_type": "use os_sku",
        "fallback_machine_types": "add a group for each size, or use auto_provisioning",
        "launch_template": "set the group's own options, or use a transform",
        "metadata": "use node_tags",
    }

    machine_type: VmSize = Field(
        default="Standard_D4ds_v5", description="The VM size. An Arm or GPU size needs no more."
    )
    mode: Annotated[Literal["system", "user"], ANY_CASE] | None = Field(
        default=None,
        description="System groups run AKS's own pods. Unset is user, except for `first_group`.",
    )
    kind: Annotated[Literal["scale_set", "virtual_machines"], ANY_CASE] = Field(
        default="scale_set", description="Whether the nodes form a scale set or are single VMs."
    )
    zones: list[Zone] | None = Field(  # type: ignore[assignment]
        default=None, description="The group's zones, if not the cluster's. Empty uses no zones."
    )
    upgrade: AksUpgradeArgs = Field(default_factory=AksUpgradeArgs, description="Limits on a roll.")
    subnet: EntryName | None = Field(
        default=None, description="A name from `network.group_subnets`, for the group's nodes."
    )
    max_pods: Integer | None = Field(
        default=None, ge=10, le=250, description="The most pods on a node. Unset is 250."
    )
    os_sku: Annotated[Literal["ubuntu", "azure_linux"], ANY_CASE] = Field(
        default="ubuntu", description="The nodes' Linux distribution."
    )
    disk_type: Annotated[Literal["ephemeral", "managed"], ANY_CASE] | None = Field(
        default=None, description="The boot disk. Unset is ephemeral where the VM size has room."
    )
    encryption_at_host: Flag = Field(
        default=False, description="Encrypt temporary disks and disk caches on the host."
    )
    fips: Flag = Field(default=False, description="Use the FIPS 140 node image.")
    spot_max_price: Number | None = Field(
        default=None,
        description="The most to pay for a Spot node, in US dollars an hour. "
        "Unset, or -1, is the on-demand price.",
    )
    gpu_driver: Flag = Field(
        default=True, description="Install the driver on GPU sizes. Turn off for the GPU Operator."
    )
    gpu_instance_profile: Literal["MIG1g", "MIG2g", "MIG3g", "MIG4g", "MIG7g"] | None = Field(
        default=None, description="Splits each GPU into instances of this size."
    )
    machine_capacity: MachineCapacityArgs | None = Field(
        default=None, description="For `resource_limits`, where the VM size's name does not say."
    )

    @property
    def needs_newer_api(self) -> bool:
        """The SDK's API version cannot autoscale single VMs."""
        return self.kind == "virtual_machines" and self.autoscaling is not None

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from group_problems(self)
