"""The options that every cluster has."""

from collections.abc import Iterator, Mapping

from pydantic import Field

from pulumi_clusters.options.access import AdminArgs, EntryName, WorkloadIdentityArgs
from pulumi_clusters.options.base import Options
from pulumi_clusters.options.network import ApiAccessArgs
from pulumi_clusters.options.node_group import Bounds, GroupName, NodeGroupArgs
from pulumi_clusters.options.repeats import repeat_problems
from pulumi_clusters.options.resource_limits import ResourceLimitsArgs
from pulumi_clusters.options.values import Flag, Input, KubernetesVersion, Text
from pulumi_clusters.problems import Problem
from pulumi_clusters.readiness.args import ReadinessArgs
from pulumi_clusters.versions import Version

DEFAULT_GROUP = "general"


class ClusterArgs(Options):
    """Each cloud's class adds to it, and narrows its blocks to that cloud's own."""

    cluster_name: Text | None = Field(
        default=None,
        description="The physical name. By default it is unique to the project and stack.",
    )
    version: KubernetesVersion | None = Field(
        default=None,
        description='The Kubernetes version, as "1.35". Required unless a channel picks it.',
    )
    node_groups: Mapping[GroupName, NodeGroupArgs] | None = Field(
        default=None,
        max_length=500,
        description="Node groups, by name. Unset gives `general`, with one small node per zone.",
    )
    api_access: ApiAccessArgs = Field(
        default_factory=ApiAccessArgs, description="Who can reach the API server."
    )
    admins: Mapping[EntryName, AdminArgs] = Field(
        default_factory=dict,
        max_length=500,
        description="Administrators, by name. The creator is one already; later deployers go here.",
    )
    client_certificate: Flag = Field(
        default=False, description="Issue a client certificate and key, as secret outputs."
    )
    resource_limits: ResourceLimitsArgs | None = Field(
        default=None, description="A cap on the whole cluster's CPU and memory."
    )
    workload_identities: Mapping[EntryName, WorkloadIdentityArgs] = Field(
        default_factory=dict, max_length=500, description="Cloud identities for pods, by name."
    )
    readiness: ReadinessArgs = Field(
        default_factory=ReadinessArgs, description="What the outputs wait for."
    )
    deletion_protection: Flag = Field(
        default=True,
        description="Stop a destroy or a replacement of the cluster before any node is lost.",
    )
    tags: Mapping[Text, Input[str]] = Field(
        default_factory=dict,
        max_length=200,
        description="Cloud tags, on everything that takes them without rolling nodes.",
    )
    allow_changes: list[Text] = Field(
        default_factory=list,
        max_length=100,
        description="Refused edits to make anyway, each exactly as its refusal spells it.",
    )

    @property
    def groups(self) -> Mapping[str, NodeGroupArgs]:
        """The groups to make: `node_groups`, or this cloud's default."""
        raise NotImplementedError

    def zone_count(self, group: str) -> int:
        """How many zones a group spans."""
        raise NotImplementedError

    def bounds(self, group: str) -> Bounds:
        return self.groups[group].bounds(self.zone_count(group))

    def problems(self) -> Iterator[Problem]:
        yield from repeat_problems(
            {("admins", name, "principal"): admin.principal for name, admin in self.admins.items()}
        )
        yield from repeat_problems(
            {
                ("workload_identities", name, "service_account"): (
                    f"{identity.namespace}/{identity.service_account}"
                )
                for name, identity in self.workload_identities.items()
            }
        )

    def skew_problems(self, max_minors_behind: int) -> Iterator[Problem]:
        """For a cloud's rules: nodes never lead the control plane, nor trail it too far."""
        if self.version is None:
            return
        control_plane = Version.parse(self.version)
        for name, group in self.groups.items():
            nodes = Version.parse(group.version or self.version)
            path = ("node_groups", name, "version")
            if not control_plane.at_least(nodes):
                rule = f"is ahead of the control plane ({self.version})"
                yield Problem(path, group.version, rule, "raise version first, or lower this one")
            elif control_plane.minors_ahead_of(nodes) > max_minors_behind:
                oldest = control_plane.minor_release(-max_minors_behind)
                rule = f"is too far behind the control plane ({self.version})"
                fix = f"deploy the group at {oldest} or later first, or remove its version"
                yield Problem(path, group.version, rule, fix)
