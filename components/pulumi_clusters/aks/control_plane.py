"""The managed cluster."""

from __future__ import annotations

from typing import Any

import pulumi_azure_native as azure
from pulumi import Output
from pydantic.alias_generators import to_pascal

from pulumi_clusters.aks.args import AksApiAccessArgs, AksAutoscalerArgs, AksClusterArgs
from pulumi_clusters.aks.identity import ControlPlaneIdentity
from pulumi_clusters.aks.kubeconfig import look_up_access, look_up_certificate
from pulumi_clusters.aks.network import network_profile
from pulumi_clusters.aks.pools import Pool
from pulumi_clusters.aks.resource_group import ClusterAddress, Home
from pulumi_clusters.names import unique_name
from pulumi_clusters.parts import ControlPlane
from pulumi_clusters.scope import Scope


def create_control_plane(
    scope: Scope, args: AksClusterArgs, home: Home, identity: ControlPlaneIdentity, first: Pool
) -> azure.containerservice.ManagedCluster:
    # AKS refuses a pool version here once other pools exist. Nor is the list ever ignored: a
    # refresh copies all pools into it, and their stale sizes would go out with the next edit.
    inline_pool: Any = {"name": first.name, **first.properties}
    node_resource_group = args.node_resource_group
    if node_resource_group is None:  # AKS's own choice can exceed its limit.
        node_resource_group = scope.physical_name("nodes", limit=63)
    return azure.containerservice.ManagedCluster(
        scope.name("cluster"),
        resource_name_=scope.cluster_name,
        **home,
        dns_prefix=unique_name(scope.cluster_name, limit=54),
        node_resource_group=node_resource_group,
        kubernetes_version=args.version,
        sku={"name": "Base", "tier": to_pascal(args.tier)},
        support_plan="AKSLongTermSupport" if args.long_term_support else "KubernetesOfficial",
        identity={
            "type": azure.containerservice.ResourceIdentityType.USER_ASSIGNED,
            "user_assigned_identities": [identity.id],
        },
        enable_rbac=True,
        aad_profile={"managed": True, "enable_azure_rbac": True},
        disable_local_accounts=not args.client_certificate,
        oidc_issuer_profile={"enabled": True},
        security_profile={"workload_identity": {"enabled": True}},
        network_profile=network_profile(args.network),
        api_server_access_profile=_access_profile(args.api_access),
        agent_pool_profiles=[inline_pool],
        auto_scaler_profile=None if args.auto_provisioning else _scaler_profile(args.autoscaler),
        node_provisioning_profile={"mode": "Auto" if args.auto_provisioning else "Manual"},
        auto_upgrade_profile={
            "upgrade_channel": args.upgrade_channel,
            "node_os_upgrade_channel": to_pascal(args.node_os_upgrade_channel),
        },
        opts=scope.control_plane_options(depends_on=identity.grants),
    )


def look_up_cluster(
    scope: Scope, address: ClusterAddress
) -> Output[azure.containerservice.GetManagedClusterResult]:
    """For what must stay known: an update's preview keeps only a resource's name and location.

    The look-up is skipped while the cluster is yet to be made.
    """
    return azure.containerservice.get_managed_cluster_output(
        resource_group_name=address.resource_group,
        resource_name=address.name,
        opts=scope.invoke_options(),
    )


def describe_control_plane(
    scope: Scope,
    args: AksClusterArgs,
    cluster: azure.containerservice.ManagedCluster,
    address: ClusterAddress,
    live: Output[azure.containerservice.GetManagedClusterResult],
) -> ControlPlane:
    access = look_up_access(scope, address, args.api_access.login)
    certificate, key = (
        look_up_certificate(scope, address, cluster.provisioning_state)
        if args.client_certificate
        else (None, None)
    )
    return ControlPlane(
        resource=cluster,
        name=cluster.name,
        endpoint=access.endpoint,
        certificate_authority=access.certificate_authority,
        identifier=live.resource_uid,
        version=cluster.current_kubernetes_version,
        oidc_issuer=live.oidc_issuer_profile.issuer_url,
        login=access.login,
        client_certificate=certificate,
        client_key=key,
    )


def _access_profile(
    access: AksApiAccessArgs,
) -> azure.containerservice.ManagedClusterAPIServerAccessProfileArgsDict:
    if access.public:
        # Only an empty list lifts an earlier restriction.
        allowed = [] if access.allowed_cidrs is None else access.allowed_cidrs
        return {"enable_private_cluster": False, "authorized_ip_ranges": allowed}
    zone = access.private_dns_zone_id
    return {
        "enable_private_cluster": True,
        "enable_private_cluster_public_fqdn": False,
        "private_dns_zone": "system" if zone is None else zone,
    }


def _scaler_profile(
    scaler: AksAutoscalerArgs,
) -> azure.containerservice.ManagedClusterPropertiesAutoScalerProfileArgsDict:
    """Every setting is sent, so that removing an option returns it to its default."""
    return {
        "expander": scaler.expander.replace("_", "-"),
        "balance_similar_node_groups": str(scaler.balance_similar_node_groups).lower(),
        "scan_interval": f"{scaler.scan_interval_seconds}s",
        "new_pod_scale_up_delay": f"{scaler.new_pod_scale_up_delay_seconds}s",
        "max_node_provision_time": f"{scaler.max_node_provision_minutes}m",
        "scale_down_delay_after_add": f"{scaler.scale_down_delay_after_add_minutes}m",
        "scale_down_delay_after_delete": f"{scaler.scale_down_delay_after_delete_seconds}s",
        "scale_down_delay_after_failure": f"{scaler.scale_down_delay_after_failure_minutes}m",
        "scale_down_unneeded_time": f"{scaler.scale_down_unneeded_minutes}m",
        "scale_down_unready_time": f"{scaler.scale_down_unready_minutes}m",
        "scale_down_utilization_threshold": str(scaler.scale_down_utilization_threshold),
        "ignore_daemonsets_utilization": scaler.ignore_daemonsets_utilization,
        "max_graceful_termination_sec": str(scaler.max_graceful_termination_seconds),
        "max_empty_bulk_delete": str(scaler.max_empty_bulk_delete),
        "max_total_unready_percentage": str(scaler.max_total_unready_percentage),
        "ok_total_unready_count": str(scaler.ok_total_unready_count),
        "skip_nodes_with_local_storage": str(scaler.skip_nodes_with_local_storage).lower(),
        "skip_nodes_with_system_pods": str(scaler.skip_nodes_with_system_pods).lower(),
    }
