"""The cluster resource.

The provider keeps the old value of most blocks that are left out, so "off" is always spelt out.
"""

from collections.abc import Sequence
from typing import Any

import pulumi_gcp as gcp
from pulumi import Input, Output, Resource

from pulumi_clusters.gke.args import GkeClusterArgs, GkeNetworkArgs
from pulumi_clusters.gke.credentials import Credentials
from pulumi_clusters.gke.endpoints import endpoint_arguments
from pulumi_clusters.gke.kubeconfig import LOGIN
from pulumi_clusters.gke.maintenance import maintenance_policy
from pulumi_clusters.gke.network import Network
from pulumi_clusters.gke.node_groups import node_credentials
from pulumi_clusters.gke.project import Project
from pulumi_clusters.gke.stale_state import downgrade_check
from pulumi_clusters.parts import ControlPlane
from pulumi_clusters.scope import Scope


def create_control_plane(
    scope: Scope,
    args: GkeClusterArgs,
    project: Project,
    network: Network,
    node_account: Input[str],
    after: Sequence[Resource],
) -> "gcp.container.Cluster":
    return gcp.container.Cluster(
        scope.name("cluster"),
        name=scope.cluster_name,
        project=project.id,
        location=project.location,
        network=network.id,
        subnetwork=network.subnet_id,
        **_common_arguments(args),
        **endpoint_arguments(args),
        **(
            _autopilot_arguments(args, node_account)
            if args.autopilot
            else _standard_arguments(args, project.id, node_account)
        ),
        opts=scope.control_plane_options(
            depends_on=after,
            # The first two describe the removed default pool. The third reads back as "no
            # certificate" for a caller who may not see it, so our own option is the trigger.
            ignore_changes=["nodeConfig", "initialNodeCount", "masterAuth"],
            replacement_trigger="client-certificate" if args.client_certificate else "none",
            delete_before_replace=True,
            # It holds the client key, and only whole outputs can be marked.
            additional_secret_outputs=["masterAuth"],
        ).merge(downgrade_check(scope, args.version)),
    )


def describe_control_plane(
    args: GkeClusterArgs, cluster: "gcp.container.Cluster", credentials: Credentials
) -> ControlPlane:
    dns_name = cluster.control_plane_endpoints_config.dns_endpoint_config.apply(
        lambda config: config.endpoint if config else ""
    )
    uses_dns = args.api_access.dns_endpoint
    return ControlPlane(
        resource=cluster,
        name=cluster.name,
        endpoint=Output.concat("https://", dns_name if uses_dns else cluster.endpoint),
        publicly_signed=uses_dns,
        certificate_authority=credentials.certificate_authority,
        # Every cluster has a DNS name, open or not, made from a uid that the provider lacks.
        identifier=Output.concat(cluster.id, "/", dns_name),
        version=cluster.master_version,
        oidc_issuer=Output.concat("https://container.googleapis.com/v1/", cluster.id),
        login=LOGIN,
        client_certificate=credentials.client_certificate,
        client_key=credentials.client_key,
    )


def _common_arguments(args: GkeClusterArgs) -> dict[str, Any]:
    channel = "unspecified" if args.release_channel == "none" else args.release_channel
    key = args.encryption.secrets_key
    tags = {"network_tags": {"tags": args.network.tags}}
    return {
        "min_master_version": args.version,
        "release_channel": {"channel": channel.upper()},
        "maintenance_policy": args.maintenance and maintenance_policy(args.maintenance),
        "networking_mode": "VPC_NATIVE",
        "ip_allocation_policy": _ranges(args.network),
        "datapath_provider": "ADVANCED_DATAPATH"
        if args.network.dataplane_v2
        else "LEGACY_DATAPATH",
        "master_auth": {
            "client_certificate_config": {"issue_client_certificate": args.client_certificate}
        },
        "database_encryption": {
            "state": "DECRYPTED" if key is None else "ENCRYPTED",
            "key_name": key,
        },
        "node_pool_auto_config": tags if args.has_managed_pools else None,
        "resource_labels": args.tags,
        "deletion_protection": args.deletion_protection,
    }


def _ranges(network: GkeNetworkArgs) -> dict[str, Input[str] | None]:
    if network.pod_range_name is None:
        return {
            "cluster_ipv4_cidr_block": network.pod_cidr,
            "services_ipv4_cidr_block": network.service_cidr,
        }
    return {
        "cluster_secondary_range_name": network.pod_range_name,
        "services_secondary_range_name": network.service_range_name,
    }


def _autopilot_arguments(args: GkeClusterArgs, node_account: Input[str]) -> dict[str, Any]:
    """Standard's settings conflict with Autopilot even when they are false."""
    defaults = node_credentials(args, node_account)
    return {
        "enable_autopilot": True,
        "cluster_autoscaling": {"auto_provisioning_defaults": defaults},
    }


def _standard_arguments(
    args: GkeClusterArgs, project: Input[str], node_account: Input[str]
) -> dict[str, Any]:
    """It names no zones: a change to the cluster's would move every pool, whatever its own."""
    arguments = {
        "remove_default_node_pool": True,
        "initial_node_count": 1,
        # The default pool really boots, so it must satisfy the organisation's policies.
        "node_config": {
            **node_credentials(args, node_account),
            "shielded_instance_config": {"enable_secure_boot": True},
            "tags": args.network.tags,
        },
        "enable_shielded_nodes": True,
        "workload_identity_config": {"workload_pool": Output.concat(project, ".svc.id.goog")},
        "cluster_autoscaling": _auto_provisioning(args, node_account),
    }
    if args.network.dataplane_v2:
        return arguments
    calico = args.network.network_policy
    return {
        **arguments,
        "network_policy": {"enabled": calico, "provider": "CALICO" if calico else None},
        "addons_config": {"network_policy_config": {"disabled": not calico}},
    }


def _auto_provisioning(args: GkeClusterArgs, node_account: Input[str]) -> dict[str, Any]:
    if not (args.auto_provisioning and args.resource_limits):
        return {"enabled": False}
    limits = {"cpu": args.resource_limits.cpu, "memory": args.resource_limits.memory_gb}
    return {
        "enabled": True,
        "resource_limits": [
            {"resource_type": resource, "minimum": limit.min, "maximum": limit.max}
            for resource, limit in limits.items()
            if limit
        ],
        "auto_provisioning_locations": args.zones and sorted(args.zones),
        "auto_provisioning_defaults": {
            **node_credentials(args, node_account),
            "management": {"auto_repair": True, "auto_upgrade": True},
            "shielded_instance_config": {"enable_secure_boot": True},
        },
    }
