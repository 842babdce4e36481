"""The options of an AKS cluster."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from pulumi_clusters.aks.autoscaler_args import AksAutoscalerArgs
from pulumi_clusters.aks.first_group import choose_first_group
from pulumi_clusters.aks.identity_args import (
    AksAdminArgs,
    AksIdentityArgs,
    AksRoleArgs,
    AksWorkloadIdentityArgs,
)
from pulumi_clusters.aks.network_args import AksApiAccessArgs, AksNetworkArgs
from pulumi_clusters.aks.node_group_args import AksNodeGroupArgs, AksUpgradeArgs
from pulumi_clusters.aks.rules.cluster import cluster_problems
from pulumi_clusters.aks.rules.identity import identity_problems
from pulumi_clusters.aks.rules.network import placement_problems
from pulumi_clusters.aks.rules.system_groups import system_group_problems
from pulumi_clusters.aks.values import (
    ClusterName,
    RegistryId,
    ResourceGroupName,
    Zone,
)
from pulumi_clusters.options.access import EntryName
from pulumi_clusters.options.cluster import DEFAULT_GROUP, ClusterArgs
from pulumi_clusters.options.maintenance import MaintenanceArgs
from pulumi_clusters.options.node_group import GroupName
from pulumi_clusters.options.values import ANY_CASE, Flag, Input, Text
from pulumi_clusters.problems import Problem

__all__ = [
    "AksAdminArgs",
    "AksApiAccessArgs",
    "AksAutoscalerArgs",
    "AksClusterArgs",
    "AksIdentityArgs",
    "AksNetworkArgs",
    "AksNodeGroupArgs",
    "AksRoleArgs",
    "AksUpgradeArgs",
    "AksWorkloadIdentityArgs",
]


class AksClusterArgs(ClusterArgs):
    """An AKS cluster, with its resource group, network, identities and node pools."""

    unsupported: ClassVar[Mapping[str, str]] = {
        "addons": "AKS runs its own networking, DNS and metrics; add others with a transform",
        "auto_mode": "use auto_provisioning",
        "autopilot": "use auto_provisioning",
        "project": "set azure-native:subscriptionId",
        "region": "use location",
        "release_channel": "use upgrade_channel",
    }

    cluster_name: ClusterName | None = Field(
        default=None,
        description="The physical name. By default it is unique to the project and stack.",
    )
    location: Input[Text] | None = Field(
        default=None,
        description="The Azure region. Unset is that of `resource_group`, or else the provider's.",
    )
    zones: list[Zone] = Field(
        default=["1", "2", "3"],
        description="The availability zones of the groups. Leave it empty in a region with none.",
    )
    resource_group: Input[ResourceGroupName] | None = Field(
        default=None, description="The name of an existing resource group. Unset makes one."
    )
    node_resource_group: Input[ResourceGroupName] | None = Field(
        default=None,
        description="A name for the group that AKS makes for the nodes. It must not exist yet.",
    )
    tier: Annotated[Literal["free", "standard", "premium"], ANY_CASE] = Field(
        default="standard", description="The pricing tier. Free has no uptime guarantee."
    )
    long_term_support: Flag = Field(
        default=False, description="A second year of support for each version, on premium."
    )
    network: AksNetworkArgs = Field(
        default_factory=AksNetworkArgs, description="The network and its address ranges."
    )
    api_access: AksApiAccessArgs = Field(
        default_factory=AksApiAccessArgs, description="Who can reach the API server."
    )
    node_groups: Mapping[GroupName, AksNodeGroupArgs] | None = Field(
        default=None,
        min_length=1,
        max_length=100,
        description="Node groups, by name. Unset gives `general`, with one small node per zone.",
    )
    first_group: GroupName | None = Field(
        default=None,
        description="The system group that the cluster is created with, and keeps for life. "
        "Unset takes a system group, or else `system`, `general` or the only one that fits.",
    )
    autoscaler: AksAutoscalerArgs = Field(
        default_factory=AksAutoscalerArgs, description="How autoscaled groups are sized."
    )
    auto_provisioning: Flag = Field(
        default=False, description="Let AKS add nodes of any fitting size, outside the groups."
    )
    upgrade_channel: Annotated[Literal["none", "patch", "stable", "rapid"], ANY_CASE] = Field(
        default="none",
        description="Automatic Kubernetes upgrades. Stable and rapid pick the version themselves.",
    )
    node_os_upgrade_channel: Annotated[
        Literal["node_image", "security_patch", "unmanaged", "none"], ANY_CASE
    ] = Field(
        default="node_image", description="How nodes get OS fixes. A new image comes most weeks."
    )
    maintenance: MaintenanceArgs | None = Field(
        default=None, description="When both channels may upgrade. Unset is any time."
    )
    admins: Mapping[EntryName, AksAdminArgs] = Field(
        default_factory=dict,
        max_length=500,
        description="Administrators, by name. The creator is one already; later deployers go here.",
    )
    identity: AksIdentityArgs | None = Field(
        default=None, description="An existing identity for the control plane. Unset makes one."
    )
    create_role_assignments: Flag = Field(
        default=True, description="Turn it off if you make every grant yourself."
    )
    registries: Mapping[EntryName, Input[RegistryId]] = Field(
        default_factory=dict,
        max_length=100,
        description="The ids of container registries that nodes may pull from, by name.",
    )
    workload_identities: Mapping[EntryName, AksWorkloadIdentityArgs] = Field(
        default_factory=dict, max_length=500, description="Cloud identities for pods, by name."
    )

    @property
    def groups(self) -> Mapping[str, AksNodeGroupArgs]:
        return self.node_groups or {DEFAULT_GROUP: AksNodeGroupArgs()}

    @property
    def first(self) -> str | None:
        """The group that is part of the cluster's own request. Valid options always have one."""
        return self.first_group or choose_first_group(self.groups)

    def is_system(self, group: str) -> bool:
        return self.groups[group].mode == "system" or group == self.first

    def zones_of(self, group: str) -> list[str]:
        own = self.groups[group]
        if own.kind == "virtual_machines":
            return []
        return sorted(map(str, self.zones if own.zones is None else own.zones))

    def zone_count(self, group: str) -> int:
        return len(self.zones_of(group)) or 1

    def version_of(self, group: str) -> str | None:
        """None where a channel picks it."""
        return self.groups[group].version or self.version

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from cluster_problems(self)
        yield from system_group_problems(self)
        yield from placement_problems(self)
        yield from identity_problems(self)
