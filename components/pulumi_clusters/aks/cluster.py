"""The AKS cluster component."""

from typing import TYPE_CHECKING

import pulumi
from pulumi import Output

from pulumi_clusters.aks.aliases import drop_version_aliases
from pulumi_clusters.aks.args import AksClusterArgs
from pulumi_clusters.aks.control_plane import (
    create_control_plane,
    describe_control_plane,
    look_up_cluster,
)
from pulumi_clusters.aks.effects import CHANGE_RULES
from pulumi_clusters.aks.grants import grant_admins, grant_registries
from pulumi_clusters.aks.identity import create_control_plane_identity
from pulumi_clusters.aks.ids import network_of
from pulumi_clusters.aks.maintenance import create_windows
from pulumi_clusters.aks.network import create_network
from pulumi_clusters.aks.node_groups import create_node_groups
from pulumi_clusters.aks.nodes import NODE_SCHEME
from pulumi_clusters.aks.pools import plan_pools
from pulumi_clusters.aks.resource_group import ClusterAddress, create_resource_group
from pulumi_clusters.aks.workload_identities import create_workload_identity
from pulumi_clusters.cluster import Cluster
from pulumi_clusters.parts import Parts
from pulumi_clusters.scope import Scope

if TYPE_CHECKING:
    from pulumi_clusters.aks.dicts import AksClusterArgsDict


class AksCluster(Cluster[AksClusterArgs]):
    """A cluster on Azure Kubernetes Service, whose outputs resolve once it is ready."""

    cluster_id: Output[str]
    """The cluster's Azure resource id."""
    resource_group: Output[str]
    """The name of the cluster's resource group."""
    node_resource_group: Output[str]
    """The name of the resource group in which AKS keeps the nodes."""
    network_id: Output[str]
    """The virtual network's id."""
    subnet_id: Output[str]
    """The id of the nodes' subnet."""
    identity_id: Output[str]
    """The id of the control plane's managed identity."""
    kubelet_principal_id: Output[str]
    """The object id of the nodes' identity, for grants of your own."""

    _change_rules = CHANGE_RULES
    _node_scheme = NODE_SCHEME

    def __init__(
        self,
        name: str,
        args: "AksClusterArgs | AksClusterArgsDict",
        opts: pulumi.ResourceOptions | None = None,
    ) -> None:
        super().__init__("clusters:index:AksCluster", name, AksClusterArgs.parse(args), opts)

    def _build(self, scope: Scope, args: AksClusterArgs) -> Parts:
        scope.transformations.append(drop_version_aliases)
        home = create_resource_group(scope, args)
        subnet_id = create_network(scope, args.network, home)
        identity = create_control_plane_identity(scope, args, home, subnet_id)
        pools = plan_pools(args, subnet_id)
        cluster = create_control_plane(scope, args, home, identity, first=pools[0])
        address = ClusterAddress(home["resource_group_name"], cluster.name)
        live = look_up_cluster(scope, address)
        plane = describe_control_plane(scope, args, cluster, address, live)
        kubelet = live.identity_profile["kubeletidentity"].object_id
        if args.create_role_assignments:
            grant_admins(scope, args, cluster.id)
            grant_registries(scope, args, kubelet)
        if args.maintenance:
            create_windows(scope, args.maintenance, address)
        return Parts(
            control_plane=plane,
            node_groups=create_node_groups(scope, args, address, live, pools),
            workload_identities={
                name: create_workload_identity(scope, name, workload, home, plane.oidc_issuer)
                for name, workload in args.workload_identities.items()
            },
            outputs={
                "cluster_id": cluster.id,
                "resource_group": address.resource_group,
                "node_resource_group": cluster.node_resource_group,
                "network_id": subnet_id.apply(network_of),
                "subnet_id": subnet_id,
                "identity_id": identity.id,
                "kubelet_principal_id": kubelet,
            },
        )
