"""Agent pools, each sent by the one route that Azure accepts for it."""

from __future__ import annotations

from collections.abc import Sequence

import pulumi_azure_native as azure
from pulumi import CustomResource, Input, Output, Resource, ResourceOptions
from pulumi.resource import DependencyResource
from pydantic.alias_generators import to_snake

from pulumi_clusters.aks.args import AksClusterArgs
from pulumi_clusters.aks.inline_pool import deploy_inline_pool, needs_write
from pulumi_clusters.aks.pools import Pool
from pulumi_clusters.aks.resource_group import ClusterAddress
from pulumi_clusters.parts import NodeGroup
from pulumi_clusters.scope import Scope

_NEWER_API_VERSION = "2026-05-01"


def create_node_groups(
    scope: Scope,
    args: AksClusterArgs,
    cluster: ClusterAddress,
    live: Output[azure.containerservice.GetManagedClusterResult],
    pools: Sequence[Pool],
) -> dict[str, NodeGroup]:
    first, *others = pools
    write = needs_write(scope, first, live)
    options = scope.group_options(first.group, delete_before_replace=False)
    resources = [deploy_inline_pool(scope, cluster, first, write, options)]
    # A busy cluster refuses a second operation. Naming every earlier pool keeps deletions in
    # line too, whichever pools go.
    ahead = _line_up(Output.from_input([]), resources[0], write)
    for pool in others:
        options = scope.group_options(pool.group, delete_before_replace=False)
        create = _create_untyped_pool if args.groups[pool.group].needs_newer_api else _create_pool
        resources.append(
            create(scope, cluster, pool, options.merge(ResourceOptions(depends_on=ahead)))
        )
        ahead = _line_up(ahead, resources[-1])
    return {
        pool.group: NodeGroup(resource=resource, physical_name=pool.name, version=pool.version)
        for pool, resource in zip(pools, resources, strict=True)
    }


def _line_up(
    ahead: Output[list[Resource]], pool: Resource, is_busy: Input[bool] = True
) -> Output[list[Resource]]:
    """By URN, since Pulumi searches all the dependencies of a real resource for a cycle."""

    async def extended() -> list[Resource]:
        line = await ahead.future() or []
        if await Output.from_input(is_busy).future() is False:
            return line
        return [*line, DependencyResource(str(await pool.urn.future()))]

    return Output.from_input(extended())


def _create_pool(
    scope: Scope, cluster: ClusterAddress, pool: Pool, options: ResourceOptions
) -> CustomResource:
    return azure.containerservice.AgentPool(
        scope.name(f"group-{pool.group}"),
        resource_group_name=cluster.resource_group,
        resource_name_=cluster.name,
        agent_pool_name=pool.name,
        opts=options,
        **{to_snake(key): value for key, value in pool.request.items()},
    )


def _create_untyped_pool(
    scope: Scope, cluster: ClusterAddress, pool: Pool, options: ResourceOptions
) -> CustomResource:
    return azure.resources.Resource(
        scope.name(f"group-{pool.group}"),
        api_version=_NEWER_API_VERSION,
        resource_group_name=cluster.resource_group,
        resource_provider_namespace="Microsoft.ContainerService",
        parent_resource_path=Output.concat("managedClusters/", cluster.name),
        resource_type="agentPools",
        resource_name_=pool.name,
        properties=pool.request,
        opts=options,
    )
