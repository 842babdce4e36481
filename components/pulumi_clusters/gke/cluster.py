"""The GKE component."""

from typing import TYPE_CHECKING

import pulumi
from pulumi import Output

from pulumi_clusters.cluster import Cluster
from pulumi_clusters.gke.args import GkeClusterArgs
from pulumi_clusters.gke.control_plane import create_control_plane, describe_control_plane
from pulumi_clusters.gke.credentials import read_credentials
from pulumi_clusters.gke.effects import CHANGE_RULES
from pulumi_clusters.gke.identity import (
    create_node_identity,
    grant_admin,
    grant_creator,
    grant_keys,
)
from pulumi_clusters.gke.network import create_network
from pulumi_clusters.gke.node_groups import create_node_groups
from pulumi_clusters.gke.nodes import NODE_SCHEME
from pulumi_clusters.gke.project import prepare_project
from pulumi_clusters.gke.workload_identities import create_workload_identity
from pulumi_clusters.parts import Parts
from pulumi_clusters.scope import Scope

if TYPE_CHECKING:
    from pulumi_clusters.gke.dicts import GkeClusterArgsDict


class GkeCluster(Cluster[GkeClusterArgs]):
    """A Google Kubernetes Engine cluster, with its network, identities and node pools."""

    project: Output[str]
    """The project's id."""
    location: Output[str]
    """The region, or a zonal cluster's zone."""
    network_id: Output[str]
    """The VPC."""
    subnet_id: Output[str]
    """The nodes' subnet."""
    node_service_account: Output[str]
    """The address of the nodes' service account."""
    workload_pool: Output[str]
    """The Workload Identity pool, for bindings of your own."""
    client_certificate_issued: Output[bool]
    """Whether GKE returned a client certificate."""

    _change_rules = CHANGE_RULES
    _node_scheme = NODE_SCHEME

    def __init__(
        self,
        name: str,
        args: "GkeClusterArgs | GkeClusterArgsDict",
        opts: pulumi.ResourceOptions | None = None,
    ) -> None:
        super().__init__("clusters:index:GkeCluster", name, GkeClusterArgs.parse(args), opts)

    def _build(self, scope: Scope, args: GkeClusterArgs) -> Parts:
        project = prepare_project(scope, args)
        network = create_network(scope, args, project)
        nodes = create_node_identity(scope, args, project)
        for name, admin in args.admins.items():
            grant_admin(scope, project, f"admin-{name}", admin.principal)
        after = [*project.apis, *network.prerequisites, *nodes.grants]
        after += grant_keys(scope, args.encryption, project)
        if args.grant_creator:
            # Only an administrator is shown the client certificate.
            after.append(grant_creator(scope, project))
        cluster = create_control_plane(scope, args, project, network, nodes.email, after)
        credentials = read_credentials(scope, cluster, keep_client_pair=args.client_certificate)
        pool = cluster.workload_identity_config.apply(lambda config: config.workload_pool or "")
        return Parts(
            control_plane=describe_control_plane(args, cluster, credentials),
            node_groups=create_node_groups(scope, args, cluster, nodes.email),
            workload_identities={
                name: create_workload_identity(scope, name, identity, project, pool)
                for name, identity in args.workload_identities.items()
            },
            outputs={
                "project": cluster.project,
                "location": cluster.location,
                "network_id": network.id,
                "subnet_id": network.subnet_id,
                "node_service_account": nodes.email,
                "workload_pool": pool,
                "client_certificate_issued": credentials.is_issued,
            },
        )
