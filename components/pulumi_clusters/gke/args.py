"""The options of a GKE cluster."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from pulumi_clusters.gke.identity_args import (
    GkeAdminArgs,
    GkeEncryptionArgs,
    GkeRoleArgs,
    GkeWorkloadIdentityArgs,
)
from pulumi_clusters.gke.maintenance_args import GkeMaintenanceArgs, GkeMaintenanceExclusionArgs
from pulumi_clusters.gke.network_args import GkeApiAccessArgs, GkeNetworkArgs
from pulumi_clusters.gke.node_group_args import (
    GkeBlueGreenArgs,
    GkeGpuArgs,
    GkeNodeGroupArgs,
    GkeUpgradeArgs,
)
from pulumi_clusters.gke.rules.address_space import address_space_problems
from pulumi_clusters.gke.rules.cluster import cluster_problems
from pulumi_clusters.gke.rules.identity import identity_problems
from pulumi_clusters.gke.rules.sizes import size_problems
from pulumi_clusters.gke.values import (
    Location,
    ProjectId,
    Role,
    ServiceAccountEmail,
    Zone,
    is_zone,
)
from pulumi_clusters.options.access import EntryName
from pulumi_clusters.options.cluster import DEFAULT_GROUP, ClusterArgs
from pulumi_clusters.options.node_group import GroupName
from pulumi_clusters.options.values import ANY_CASE, Flag, Input, matching
from pulumi_clusters.problems import Problem

__all__ = [
    "GkeAdminArgs",
    "GkeApiAccessArgs",
    "GkeBlueGreenArgs",
    "GkeClusterArgs",
    "GkeEncryptionArgs",
    "GkeGpuArgs",
    "GkeMaintenanceArgs",
    "GkeMaintenanceExclusionArgs",
    "GkeNetworkArgs",
    "GkeNodeGroupArgs",
    "GkeRoleArgs",
    "GkeUpgradeArgs",
    "GkeWorkloadIdentityArgs",
]

ClusterName = Annotated[
    str,
    matching(
        r"[a-z]([a-z0-9-]{0,38}[a-z0-9])?",
        "must be up to 40 lower-case letters, digits or '-', with a letter first and no '-' last",
        "write one such as prod-eu",
    ),
]

# GKE picks this many of a region's zones for a regional cluster.
_REGIONAL_ZONE_COUNT = 3


class GkeClusterArgs(ClusterArgs):
    """The options of `GkeCluster`."""

    unsupported: ClassVar[Mapping[str, str]] = {
        "addons": "GKE manages its own; change them through `transforms`",
        "auto_mode": "use autopilot or auto_provisioning",
        "node_resource_group": "use project",
        "region": "use location",
        "resource_group": "use project",
        "upgrade_channel": "use release_channel",
    }

    cluster_name: ClusterName | None = Field(
        default=None,
        description="The physical name. By default it is unique to the project and stack.",
    )
    project: Input[ProjectId] | None = Field(
        default=None, description="The Google Cloud project. Unset is the provider's."
    )
    location: Location | None = Field(
        default=None,
        description="A region, or a zone for a zonal cluster. Unset is the provider's region.",
    )
    zones: list[Zone] | None = Field(
        default=None,
        min_length=1,
        description="The nodes' zones. Unset is three that GKE picks, or a zonal cluster's own.",
    )
    release_channel: Annotated[
        Literal["rapid", "regular", "stable", "extended", "none"], ANY_CASE
    ] = Field(default="regular", description="The pace of automatic upgrades.")
    autopilot: Flag = Field(
        default=False, description="Let Google run the nodes. It excludes `node_groups`."
    )
    auto_provisioning: Flag = Field(
        default=False, description="Let GKE add pools for pending pods, within `resource_limits`."
    )
    node_groups: Mapping[GroupName, GkeNodeGroupArgs] | None = Field(
        default=None,
        max_length=500,
        description="Node pools, by name. Unset gives `general`, with one small node per zone.",
    )
    network: GkeNetworkArgs = Field(
        default_factory=GkeNetworkArgs, description="The VPC, the ranges and the dataplane."
    )
    api_access: GkeApiAccessArgs = Field(
        default_factory=GkeApiAccessArgs, description="Who can reach the API server."
    )
    maintenance: GkeMaintenanceArgs | None = Field(
        default=None, description="When automatic upgrades may run. Unset is any time."
    )
    admins: Mapping[EntryName, GkeAdminArgs] = Field(
        default_factory=dict,
        max_length=50,
        description="Administrators, by name. The creator is one already; later deployers go here.",
    )
    grant_creator: Flag = Field(
        default=True,
        description="Make the creator an administrator. Turn it off where a deployer has no "
        "e-mail address, as with direct Workload Identity Federation.",
    )
    node_service_account: Input[ServiceAccountEmail] | None = Field(
        default=None, description="The nodes' service account, if you do not want one made."
    )
    node_roles: list[Role] = Field(
        default=["roles/artifactregistry.reader"],
        max_length=100,
        description="The made node account's roles in the project, besides those that GKE needs.",
    )
    encryption: GkeEncryptionArgs = Field(
        default_factory=GkeEncryptionArgs, description="Your own keys for Secrets and disks."
    )
    workload_identities: Mapping[EntryName, GkeWorkloadIdentityArgs] = Field(
        default_factory=dict, max_length=500, description="Service accounts for pods, by name."
    )
    enable_apis: Flag = Field(
        default=True, description="Enable the GKE and IAM APIs. They are never disabled again."
    )

    @property
    def groups(self) -> Mapping[str, GkeNodeGroupArgs]:
        if self.autopilot:
            return {}
        if self.node_groups is None:
            return {DEFAULT_GROUP: GkeNodeGroupArgs()}
        return self.node_groups

    @property
    def is_zonal(self) -> bool:
        return self.location is not None and is_zone(self.location)

    @property
    def default_zone_count(self) -> int:
        """How many zones GKE uses when none is named."""
        return 1 if self.is_zonal else _REGIONAL_ZONE_COUNT

    @property
    def has_managed_pools(self) -> bool:
        """Whether GKE makes node pools of its own."""
        return self.autopilot or self.auto_provisioning

    def named_zones(self, group: str) -> list[str] | None:
        """A group's zones in a stable order, or None where they are GKE's choice."""
        own_zone = [self.location] if self.location and self.is_zonal else None
        zones = self.groups[group].zones or self.zones or own_zone
        return sorted(zones) if zones else None

    def zone_count(self, group: str) -> int:
        zones = self.named_zones(group)
        return len(zones) if zones else self.default_zone_count

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from cluster_problems(self)
        yield from size_problems(self)
        yield from address_space_problems(self)
        yield from identity_problems(self)
