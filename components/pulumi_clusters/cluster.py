"""What the three cluster components share: the order of things, the wait and the outputs."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypedDict, TypeVar

import pulumi
import pulumi_kubernetes as k8s
from pulumi import Input, Output

from pulumi_clusters.changes.effects import ChangeRules
from pulumi_clusters.changes.guard import Guard
from pulumi_clusters.engine_version import require_engine
from pulumi_clusters.kubeconfig import write_kubeconfig
from pulumi_clusters.options.cluster import ClusterArgs
from pulumi_clusters.parts import ControlPlane, NodeGroup, Parts
from pulumi_clusters.readiness.engine import ClusterWait
from pulumi_clusters.readiness.targets import GroupTarget, NodeScheme
from pulumi_clusters.registrations import await_registrations_first
from pulumi_clusters.scope import Scope, physical_name
from pulumi_clusters.workloads.service_accounts import create_service_accounts

Args = TypeVar("Args", bound=ClusterArgs)

# GKE's limit, the tightest of the three.
_DEFAULT_NAME_LIMIT = 40


class NodeGroupOutput(TypedDict):
    """A node group as it was deployed."""

    name: str
    """The physical name, which the cloud's group label holds."""
    min: int
    """The fewest nodes."""
    max: int
    """The most nodes."""


class WorkloadIdentityOutput(TypedDict):
    """What a pod needs in order to run as a workload identity."""

    namespace: str
    """Where the pod must run."""
    service_account: str
    """The pod's `serviceAccountName`."""
    pod_labels: dict[str, str]
    """Labels that the pod must carry."""
    annotations: dict[str, str]
    """Annotations for the service account, if you make it yourself."""
    identity: str
    """The role ARN, client id or service account address."""


class Cluster(pulumi.ComponentResource, Generic[Args]):
    """A Kubernetes cluster whose outputs resolve once it is ready."""

    cluster_name: Output[str]
    """The physical name."""
    endpoint: Output[str]
    """The API server's address."""
    certificate_authority: Output[str]
    """The cluster's CA certificate, in base64."""
    cluster_identifier: Output[str]
    """Changes only when the cluster is made anew. Give it to any provider of your own."""
    version: Output[str]
    """The version that the control plane runs."""
    oidc_issuer: Output[str]
    """The issuer of service account tokens."""
    node_groups: Output[dict[str, NodeGroupOutput]]
    """Each group's physical name and bounds."""
    workload_identities: Output[dict[str, WorkloadIdentityOutput]]
    """What a pod spec needs, for each workload identity."""
    ready: Output[bool]
    """True once the wait has passed; unknown in a first preview."""
    kubeconfig: Output[str]
    """A secret. It logs in through the cloud's exec plugin, and holds no token."""
    client_certificate: Output[str | None]
    """A secret, in base64; None unless asked for."""
    client_key: Output[str | None]
    """A secret, in base64; None unless asked for."""
    provider: k8s.Provider
    """Deploys to this cluster, once its nodes are Ready."""

    outputs: Mapping[str, Output[Any]]
    """All the outputs by name, the cloud's own included."""
    control_plane: pulumi.CustomResource
    node_group_resources: Mapping[str, pulumi.CustomResource]

    _change_rules: ClassVar[ChangeRules]
    _node_scheme: ClassVar[NodeScheme]

    def __init__(
        self, token: str, name: str, args: Args, opts: pulumi.ResourceOptions | None
    ) -> None:
        require_engine()
        super().__init__(token, name, None, opts)
        cluster_name = args.cluster_name or physical_name(name, limit=_DEFAULT_NAME_LIMIT)
        guard = Guard(self, name, args, cluster_name, self._change_rules)
        scope = Scope(self, name, cluster_name, guard)
        for warning in args.all_problems():
            scope.warn(str(warning))

        parts = self._build(scope, args)
        self.control_plane = parts.control_plane.resource
        self.node_group_resources = {key: g.resource for key, g in parts.node_groups.items()}
        kubeconfig = _kubeconfig(parts.control_plane, args.api_access.proxy_url)
        wait = self._wait(args, parts, kubeconfig)

        nodes = wait.for_nodes(scope.name("nodes"), scope.options(depends_on=scope.children))
        self.provider = k8s.Provider(
            scope.name("provider"),
            kubeconfig=kubeconfig,
            cluster_identifier=parts.control_plane.identifier,
            # Without `deleted_with`, a cluster's replacement closes this provider while the
            # engine still needs it to delete the workloads.
            opts=scope.options(depends_on=[nodes], deleted_with=self.control_plane),
        )
        self._install(scope, args, parts)
        create_service_accounts(
            scope, self.provider, args.workload_identities, parts.workload_identities
        )
        guard.record_applied(scope.options(depends_on=scope.children))
        # A destroy starts here, so protection on this child stops it before any node group goes.
        last = scope.options(depends_on=scope.children, protect=guard.protect)
        ready = wait.for_checks(scope.name("ready"), last)
        self._publish(ready, {**_outputs(args, parts), "kubeconfig": kubeconfig})
        await_registrations_first()

    def _build(self, scope: Scope, args: Args) -> Parts:
        """Make the cloud's resources. The wait for nodes follows them all."""
        raise NotImplementedError

    def _install(self, scope: Scope, args: Args, parts: Parts) -> None:
        """Make whatever needs Ready nodes, such as objects of ours through `self.provider`."""

    def _wait(self, args: Args, parts: Parts, kubeconfig: Output[str]) -> ClusterWait:
        groups = parts.node_groups
        return ClusterWait(
            component=self,
            settings=args.readiness,
            kubeconfig=kubeconfig,
            cluster_identifier=parts.control_plane.identifier,
            version=args.version,
            groups=[_group_target(args, name, groups[name]) for name in sorted(groups)],
            successor_sizes={
                name: group.successor_size
                for name, group in groups.items()
                if group.successor_size is not None
            },
            scheme=self._node_scheme,
            is_private=not args.api_access.public,
        )

    def _publish(self, ready: pulumi.Stash, values: Mapping[str, Any]) -> None:
        # The URN arrives after the wait but is always known, so previews keep their values.
        # Indexing, unlike `apply`, keeps the known entries of a map that is partly unknown.
        outputs: dict[str, Output[Any]] = {
            name: Output.all(value, ready.urn)[0] for name, value in values.items()
        }
        outputs["ready"] = ready.id.apply(lambda _: True)
        for name, output in outputs.items():
            setattr(self, name, output)
        self.outputs = outputs
        self.register_outputs(outputs)


def _kubeconfig(plane: ControlPlane, proxy_url: Input[str] | None) -> Output[str]:
    fields = Output.all(
        name=plane.name,
        server=plane.endpoint,
        certificate_authority=None if plane.publicly_signed else plane.certificate_authority,
        proxy_url=proxy_url,
        login=plane.login,
    )
    return Output.secret(fields.apply(lambda known: write_kubeconfig(**known)))


def _group_target(args: ClusterArgs, name: str, group: NodeGroup) -> Output[GroupTarget]:
    bounds = args.bounds(name)
    return Output.all(physical_name=group.physical_name, version=group.version).apply(
        lambda known: GroupTarget(
            name=name,
            min_nodes=bounds.min,
            max_nodes=bounds.max,
            autoscaled=args.groups[name].autoscaling is not None,
            **known,
        )
    )


def _outputs(args: ClusterArgs, parts: Parts) -> dict[str, Any]:
    plane = parts.control_plane
    return {
        "cluster_name": plane.name,
        "endpoint": plane.endpoint,
        "certificate_authority": plane.certificate_authority,
        "cluster_identifier": plane.identifier,
        "version": plane.version,
        "oidc_issuer": plane.oidc_issuer,
        "client_certificate": Output.secret(plane.client_certificate),
        "client_key": Output.secret(plane.client_key),
        "node_groups": {
            name: {"name": group.physical_name, **args.bounds(name)._asdict()}
            for name, group in parts.node_groups.items()
        },
        "workload_identities": {
            name: {
                "namespace": args.workload_identities[name].namespace,
                "service_account": args.workload_identities[name].service_account,
                "pod_labels": dict(identity.pod_labels),
                "annotations": dict(identity.annotations),
                "identity": identity.identity,
            }
            for name, identity in parts.workload_identities.items()
        },
        **parts.outputs,
    }
