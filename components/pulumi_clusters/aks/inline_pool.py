"""The pool that came with the cluster, reached at its own endpoint, which alone upgrades it.

The provider refuses to create a resource that exists, typed or not. An ARM deployment has no
such check, and deleting one leaves the pool, which AKS would refuse to delete.
"""

from __future__ import annotations

import pulumi_azure_native as azure
from pulumi import CustomResource, Output, ResourceOptions

from pulumi_clusters.aks.pools import Pool
from pulumi_clusters.aks.resource_group import ClusterAddress
from pulumi_clusters.names import digest
from pulumi_clusters.scope import Scope
from pulumi_clusters.versions import Version

# Users' text goes in as parameters, where ARM never reads a leading "[" as an expression.
_TEMPLATE = {
    "$schema": "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
    "contentVersion": "1.0.0.0",
    "parameters": {
        "write": {"type": "bool"},
        "name": {"type": "string"},
        "properties": {"type": "object"},
    },
    "resources": [
        {
            "condition": "[parameters('write')]",
            "type": "Microsoft.ContainerService/managedClusters/agentPools",
            "apiVersion": "2025-09-01",
            "name": "[parameters('name')]",
            "properties": "[parameters('properties')]",
        }
    ],
}


def needs_write(
    scope: Scope, pool: Pool, live: Output[azure.containerservice.GetManagedClusterResult]
) -> Output[bool]:
    """False while the pool is asked to be what it was when this very cluster was made."""
    request = Output.all(live.resource_uid, pool.request).apply(
        lambda known: digest(*known, length=24)
    )
    # A creation that failed halfway may have left the pool at an earlier version.
    running = live.agent_pool_profiles.apply(
        lambda pools: {each.name: each.current_orchestrator_version for each in pools or ()}
    )
    fulfilled = Output.all(request, running, pool.name).apply(
        lambda known: known[0] if _is_at(pool.version, known[1].get(known[2])) else ""
    )
    first: Output[str] = scope.first_value("first-group", fulfilled)
    return Output.all(request, first).apply(lambda known: known[0] != known[1])


def _is_at(wanted: str | None, running: str | None) -> bool:
    if wanted is None:
        return True
    return bool(running and Version.parse(wanted).stands_for(Version.parse(running)))


def deploy_inline_pool(
    scope: Scope, cluster: ClusterAddress, pool: Pool, write: Output[bool], options: ResourceOptions
) -> CustomResource:
    return azure.resources.Deployment(
        scope.name(f"group-{pool.group}"),
        resource_group_name=cluster.resource_group,
        deployment_name=scope.physical_name("group", pool.group, limit=64),
        properties={
            "mode": azure.resources.DeploymentMode.INCREMENTAL,
            "template": _TEMPLATE,
            "parameters": {
                "write": {"value": write},
                "name": {"value": Output.concat(cluster.name, "/", pool.name)},
                "properties": {"value": pool.request},
            },
        },
        opts=options,
    )
