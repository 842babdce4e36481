"""The effects that depend on which groups an edit reaches, and on whether one is the first."""

from collections.abc import Iterable

from pulumi_clusters.aks.args import AksClusterArgs
from pulumi_clusters.aks.pool_settings import pool_identity
from pulumi_clusters.changes.effects import (
    IN_PLACE,
    REPLACES_GROUP,
    ROLLS_NODES,
    Change,
    Effect,
    Verdict,
    refused,
)
from pulumi_clusters.versions import Version


def keeps_first_group(change: Change) -> Verdict:
    """For every edit that can sway which group is the first."""
    old, new = change.old_args.first, change.new_args.first
    if old == new or change.group not in (None, old, new):
        return IN_PLACE
    return refused(
        f"the cluster was created with {old}, which its every update must name, "
        f"and this would put {new} in its place",
        f"keep {old} as a system group and set first_group to {old}; it can shrink to one node",
    )


def create_only(change: Change) -> Verdict:
    """For a group's option that AKS takes only in a new pool."""
    if (moved := keeps_first_group(change)) != IN_PLACE:
        return moved
    name, old, new = str(change.group), change.old_args, change.new_args
    if _placement(old, name) == _placement(new, name):
        return IN_PLACE
    return _first_group_stays(name) if name == old.first else REPLACES_GROUP


def autoscaling(change: Change) -> Verdict:
    old, new = (args.groups[change.group] for args in (change.old_args, change.new_args))
    if old.autoscaling and not new.autoscaling and new.count is None:
        return refused("the group would drop to one node per zone", "set count in the same edit")
    if old.needs_newer_api != new.needs_newer_api:
        return create_only(change)
    return keeps_first_group(change)


def zones(change: Change) -> Verdict:
    old, new = change.old_args, change.new_args
    return _replaces(change, (n for n in change.kept_groups if old.zones_of(n) != new.zones_of(n)))


def group_subnets(change: Change) -> Verdict:
    moved = {name for name, subnet in change.old.items() if change.new.get(name, subnet) != subnet}
    groups = change.new_args.groups
    return _replaces(change, (n for n in change.kept_groups if groups[n].subnet in moved))


def cluster_version(change: Change) -> Verdict:
    old, new = change.old_args, change.new_args
    pins = {name: group.version for name, group in new.groups.items() if group.version}
    rolled = tuple(
        name
        for name in change.kept_groups
        if name not in pins and _moves(old.version_of(name), change.new)
    )
    notes = [f"{name} is pinned, and stays at {pin}" for name, pin in sorted(pins.items())]
    if change.old is None:
        notes.append("unless the channel has brought them there already")
    return Verdict(Effect.ROLLS_NODES, "; ".join(notes), rolled) if rolled else IN_PLACE


def group_version(change: Change) -> Verdict:
    old, new = (args.version_of(change.group) for args in (change.old_args, change.new_args))
    if old and new and not Version.parse(new).at_least(Version.parse(old)):
        return refused(
            f"AKS cannot take a pool back from {old}",
            f"add a new group at {new}, deploy, then remove this one",
        )
    return ROLLS_NODES if _moves(old, new) else IN_PLACE


def _moves(old: str | None, new: str | None) -> bool:
    """A version with no patch leaves a pool on the patch that it has."""
    if old is None or new is None:
        return new is not None
    before, after = Version.parse(old), Version.parse(new)
    return before != after and (before.minor != after.minor or after.patch is not None)


def _placement(args: AksClusterArgs, name: str) -> object:
    subnet = args.groups[name].subnet
    return pool_identity(args, name), subnet and args.network.group_subnets[subnet]


def _replaces(change: Change, groups: Iterable[str]) -> Verdict:
    names = tuple(groups)
    if change.old_args.first in names:
        return _first_group_stays(change.old_args.first)
    return Verdict(Effect.REPLACES_GROUP, groups=names) if names else IN_PLACE


def _first_group_stays(name: str) -> Verdict:
    return refused(
        f"AKS takes this only in a new pool, and {name}, which the cluster was created with, "
        "cannot be replaced",
        f"leave {name} as it is, set first_group to {name}, add a system group with the new "
        f"settings, deploy, then shrink {name} to one node",
    )
