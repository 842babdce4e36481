"""Each group as an agent pool: its name, its place in line, and what is asked of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pulumi import Output

from pulumi_clusters.aks.args import AksClusterArgs
from pulumi_clusters.aks.pool_settings import pool_identity, pool_name, pool_properties


@dataclass(frozen=True)
class Pool:
    group: str
    name: Output[str]
    properties: Mapping[str, Any]
    """All but the version."""
    version: str | None

    @property
    def request(self) -> dict[str, Any]:
        """What goes to the pool's own endpoint."""
        return {**self.properties, "orchestratorVersion": self.version}


def plan_pools(args: AksClusterArgs, subnet_id: Output[str]) -> list[Pool]:
    """In the order of their operations: the first group, the system groups, then by name."""
    order = sorted(args.groups, key=lambda g: (g != args.first, not args.is_system(g), g))
    return [_plan_pool(args, group, subnet_id) for group in order]


def _plan_pool(args: AksClusterArgs, group: str, cluster_subnet: Output[str]) -> Pool:
    own = args.groups[group].subnet
    subnet = cluster_subnet if own is None else Output.from_input(args.network.group_subnets[own])
    properties = {**pool_properties(args, group), "vnetSubnetID": subnet}
    if args.network.pod_subnet_id is not None:
        properties["podSubnetID"] = args.network.pod_subnet_id
    if group == args.first:
        name = Output.from_input(pool_name(group))
    elif own is None:
        name = Output.from_input(pool_name(group, pool_identity(args, group)))
    else:
        name = subnet.apply(lambda id_: pool_name(group, pool_identity(args, group), id_))
    return Pool(group, name, properties, args.version_of(group))
