"""Rules for address ranges, subnets and the API server's endpoint."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from ipaddress import IPv4Network
from typing import TYPE_CHECKING

from pulumi_clusters.aks.ids import name_of, network_of
from pulumi_clusters.aks.pool_settings import max_surge
from pulumi_clusters.options.network import overlap_problems
from pulumi_clusters.options.repeats import repeat_problems
from pulumi_clusters.options.values import known_items
from pulumi_clusters.problems import NO_VALUE, Path, Problem, suggest

if TYPE_CHECKING:
    from pulumi_clusters.aks.args import AksApiAccessArgs, AksClusterArgs, AksNetworkArgs

_RESERVED = ("169.254.0.0/16", "172.30.0.0/16", "172.31.0.0/16", "192.0.2.0/24")
_PREFIX_LENGTHS = {"cidr": (8, 27), "pod_cidr": (8, 24), "service_cidr": (13, 27)}
_KEPT_BY_AZURE = 5
"""The addresses in every subnet that no node can have."""
_MOST_ALLOWED_RANGES = 200
_ZONE_NAME = r"(?:[a-z0-9-]{1,32}\.)?private(?:link)?\.([a-z0-9]+)\.(?:azmk8s\.io|cx\..+)"


def network_problems(network: AksNetworkArgs) -> Iterator[Problem]:
    ranges = {option: getattr(network, option) for option in _PREFIX_LENGTHS}
    for option, alternative in (("cidr", "subnet_id"), ("pod_cidr", "pod_subnet_id")):
        if getattr(network, alternative) is not None:
            unused = ranges.pop(option)
            if network.is_set(option):
                rule = f"cannot be combined with {alternative}"
                yield Problem((option,), unused, rule, "keep one of the two")
    # An overlap is reported on the later range, which should be one that the user wrote.
    yield from overlap_problems({key: ranges[key] for key in sorted(ranges, key=network.is_set)})
    for option, cidr in ranges.items():
        yield from _range_problems(option, cidr)
    yield from _subnet_problems(network)


def _range_problems(option: str, cidr: str) -> Iterator[Problem]:
    widest, narrowest = _PREFIX_LENGTHS[option]
    if not widest <= IPv4Network(cidr).prefixlen <= narrowest:
        rule = f"must be from a /{widest} to a /{narrowest}"
        yield Problem((option,), cidr, rule, "use a /16")
    for reserved in _RESERVED:
        if IPv4Network(cidr).overlaps(IPv4Network(reserved)):
            yield Problem((option,), cidr, f"overlaps {reserved}, which AKS reserves", "move it")


def _subnet_problems(network: AksNetworkArgs) -> Iterator[Problem]:
    if network.subnet_id is None:
        for option in ("group_subnets", "pod_subnet_id", "outbound_type"):
            if (value := network.to_plain().get(option)) is not None:
                rule = "needs a network of your own"
                yield Problem((option,), value, rule, "set subnet_id too, or remove it")
        return
    subnets: dict[Path, object] = {
        ("subnet_id",): network.subnet_id,
        ("pod_subnet_id",): network.pod_subnet_id,
        **{("group_subnets", name): subnet for name, subnet in network.group_subnets.items()},
    }
    yield from repeat_problems(subnets, any_case=True)
    known = [(path, subnet) for path, subnet in subnets.items() if isinstance(subnet, str)]
    for path, subnet in known[1:]:
        home = network_of(known[0][1])
        if network_of(subnet).lower() != home.lower():
            rule = "all of a cluster's subnets must be in one virtual network"
            yield Problem(path, subnet, rule, f"use a subnet of {name_of(home)}")


def api_access_problems(access: AksApiAccessArgs) -> Iterator[Problem]:
    allowed, zone = access.allowed_cidrs, access.private_dns_zone_id
    if allowed is not None and not access.public:
        rule = "applies only to a public endpoint"
        yield Problem(("allowed_cidrs",), allowed, rule, "remove it, or set public to true")
    if len(known_items(allowed)) > _MOST_ALLOWED_RANGES:
        rule = f"has more than {_MOST_ALLOWED_RANGES} ranges"
        yield Problem(("allowed_cidrs",), allowed, rule, "merge some, or make the cluster private")
    if zone is not None and access.public:
        rule = "applies only to a private cluster"
        yield Problem(("private_dns_zone_id",), zone, rule, "set public to false, or remove it")


def placement_problems(args: AksClusterArgs) -> Iterator[Problem]:
    """The network against the rest of the cluster."""
    subnets = args.network.group_subnets
    for name, group in args.groups.items():
        if group.subnet is not None and group.subnet not in subnets:
            fix = suggest(group.subnet, subnets) if subnets else "add it there, with its id"
            rule = "is not a name in network.group_subnets"
            yield Problem(("node_groups", name, "subnet"), group.subnet, rule, fix)
    yield from _room_problems(args)
    yield from _dns_zone_problems(args.api_access.private_dns_zone_id, args.location)


def _room_problems(args: AksClusterArgs) -> Iterator[Problem]:
    network = args.network
    # Groups are upgraded one at a time, so only the largest surge needs room.
    nodes = sum(args.bounds(name).max for name in args.groups)
    nodes += max(_surge_nodes(args, name) for name in args.groups)
    room = {}
    if network.subnet_id is None:
        room["cidr"] = network.node_cidr.num_addresses - _KEPT_BY_AZURE
    if network.pod_subnet_id is None:
        room["pod_cidr"] = IPv4Network(network.pod_cidr).num_addresses // 256
    for option, most in room.items():
        if 0 < most < nodes:
            rule = f"has room for {most} nodes, and the groups reach {nodes} during an upgrade"
            fix = "use a wider range, or lower a group's count or max"
            yield Problem(("network", option), getattr(network, option), rule, fix)


def _surge_nodes(args: AksClusterArgs, name: str) -> int:
    surge = max_surge(args.groups[name]) or "0"
    if surge.endswith("%"):
        return math.ceil(args.bounds(name).max * int(surge[:-1]) / 100)
    return int(surge)


def _dns_zone_problems(zone: object, location: object) -> Iterator[Problem]:
    if not isinstance(zone, str):
        return
    region = location.lower().replace(" ", "") if isinstance(location, str) else None
    match = re.fullmatch(_ZONE_NAME, name_of(zone).lower())
    if not match or region not in (None, match[1]):
        yield Problem(
            ("api_access", "private_dns_zone_id"),
            NO_VALUE,
            f"AKS cannot use a zone called {name_of(zone)}",
            f"use privatelink.{region or '<region>'}.azmk8s.io, or a zone directly under it",
        )
