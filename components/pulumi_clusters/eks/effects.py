"""What changing each option does to a running EKS cluster."""

from collections.abc import Callable, Iterable
from typing import Any

from pulumi_clusters.changes.effects import (
    IN_PLACE,
    REPLACES_CLUSTER,
    SHARED_EFFECTS,
    Change,
    ChangeRules,
    Effect,
    Effects,
    Varies,
    Verdict,
    refused,
)
from pulumi_clusters.eks.args import EksClusterArgs, EksNodeGroupArgs
from pulumi_clusters.eks.upgrades import NEW_CLUSTER, version_refusals
from pulumi_clusters.versions import Version

_FIXED_VPC = refused("EKS cannot move a cluster to another VPC", NEW_CLUSTER)
_FIXED_ZONES = refused("EKS keeps a cluster in the zones that it was made in", NEW_CLUSTER)


def _pinned_refusal(args: EksClusterArgs, groups: Iterable[str]) -> Verdict | None:
    """EKS makes new nodes only at the control plane's version, whatever a group is pinned to."""
    if behind := [name for name in groups if args.groups[name].version not in (None, args.version)]:
        return refused(
            f"EKS would put new nodes at {args.version}, but {', '.join(behind)} is pinned behind",
            "remove the group's version, in this update or before it",
        )
    return None


def _disturb(effect: Effect, args: EksClusterArgs, groups: list[str]) -> Verdict:
    if not groups:
        return IN_PLACE
    return _pinned_refusal(args, groups) or Verdict(effect, groups=tuple(groups))


def _replace_cluster(change: Change) -> Verdict:
    return _pinned_refusal(change.new_args, change.new_args.groups) or REPLACES_CLUSTER


def _group_row(
    effect: Effect, sent: Callable[[EksClusterArgs, str], object] | None = None
) -> Varies:
    """`sent` gives what AWS sees, for an option that has two spellings of one value."""

    def decide(change: Change) -> Verdict:
        name = str(change.group)
        if sent and sent(change.old_args, name) == sent(change.new_args, name):
            return IN_PLACE
        return _disturb(effect, change.new_args, [name])

    return Varies(effect.value, decide)


def _unordered(values: Any) -> object:
    return sorted(map(str, values)) if isinstance(values, list) else values or []


def _subnets(args: EksClusterArgs, name: str) -> object:
    group, network = args.groups[name], args.network
    if network.is_existing:
        return _unordered(network.subnet_ids if group.subnet_ids is None else group.subnet_ids)
    spans_all = args.zone_count(name) == network.span
    return None if spans_all else _unordered(group.zones)


def _template(group: EksNodeGroupArgs) -> object:
    return group.launch_template and (group.launch_template.id, group.launch_template.name)


def _machine_types(change: Change) -> Verdict:
    name = str(change.group)
    old, new = change.old_args.groups[name], change.new_args.groups[name]
    if old.machine_types == new.machine_types:
        return IN_PLACE
    if not new.machine_types and _template(old) == _template(new):
        why = "the provider would keep the group's old types"
        return refused(why, "add a group under a new name, then remove this one")
    return _disturb(Effect.REPLACES_GROUP, change.new_args, [name])


def _added_group(change: Change) -> Verdict:
    return _pinned_refusal(change.new_args, [str(change.group)] if change.new else []) or IN_PLACE


def _node_version(args: EksClusterArgs, name: str) -> Version:
    return Version.parse(args.groups[name].version or args.version)


def _version(change: Change) -> Verdict:
    old, new = change.old_args, change.new_args
    following = tuple(
        name
        for name in change.kept_groups
        if new.groups[name].version is None
        and new.groups[name].image != "CUSTOM"
        and _node_version(old, name) != _node_version(new, name)
    )
    return Verdict(Effect.ROLLS_NODES, groups=following) if following else IN_PLACE


def _group_version(change: Change) -> Verdict:
    name = str(change.group)
    old, new = _node_version(change.old_args, name), _node_version(change.new_args, name)
    if new < old:
        why = "EKS cannot take a group's nodes back to an older version"
        return refused(why, f"keep it at {old.minor_release()}")
    return IN_PLACE if new == old else Verdict(Effect.ROLLS_NODES)


def _network_subnets(change: Change) -> Verdict:
    old, new = change.old_args, change.new_args
    moved = [name for name in change.kept_groups if _subnets(old, name) != _subnets(new, name)]
    return _disturb(Effect.REPLACES_GROUP, new, moved)


def _zone_count(change: Change) -> Verdict:
    old, new = change.old_args.network, change.new_args.network
    return IN_PLACE if new.is_existing or old.span == new.span else _FIXED_ZONES


def _service_cidr(change: Change) -> Verdict:
    if change.new is None:
        return refused("the cluster would keep its range all the same", "put the option back")
    return _replace_cluster(change)


def _kms_key(change: Change) -> Verdict:
    if change.old is None:
        return IN_PLACE
    if change.new is None:
        return _replace_cluster(change)
    why = "EKS cannot change a cluster's key, and the provider would only pretend to"
    return refused(why, f"rotate the old key's material, or {NEW_CLUSTER}")


def _log_group(change: Change) -> Verdict:
    if change.new:
        steps = "export what you need, delete the group in CloudWatch, then allow this change"
        return refused("the log group exists already", steps)
    steps = "to keep them, drop the group with pulumi state delete; then allow this change"
    return refused("it would delete the log group, with its logs", steps)


def _auto_mode(change: Change) -> Verdict:
    if change.new:
        return IN_PLACE
    return refused(
        "the provider cannot turn Auto Mode off, and doing so deletes its nodes and load balancers",
        "move the workloads to node groups, turn it off with aws eks update-cluster-config, "
        "refresh, then allow this change",
    )


def _auto_mode_role(change: Change) -> Verdict:
    stays_on = change.old_args.auto_mode and change.new_args.auto_mode
    return _replace_cluster(change) if stays_on else IN_PLACE


_ROLLS = _group_row(Effect.ROLLS_NODES)
_REPLACES = _group_row(Effect.REPLACES_GROUP)
_MACHINE_TYPES = Varies(Effect.REPLACES_GROUP.value, _machine_types)
_SUBNETS = _group_row(Effect.REPLACES_GROUP, _subnets)

EFFECTS: Effects = {
    **SHARED_EFFECTS,
    "access_entries": IN_PLACE,
    "addons": IN_PLACE,
    "api_access": IN_PLACE,
    "auto_mode": Varies("in place to turn on; refused to turn off", _auto_mode),
    "client_certificate": refused("EKS issues no client certificates", "use access_entries"),
    "cluster_autoscaler": IN_PLACE,
    "iam.auto_mode_node_role_arn": Varies(Effect.REPLACES_CLUSTER.value, _auto_mode_role),
    "iam.cluster_role_arn": Varies(Effect.REPLACES_CLUSTER.value, _replace_cluster),
    "iam.node_policies": IN_PLACE,
    "iam.node_role_arn": Varies(
        "replaces every group",
        lambda change: _disturb(Effect.REPLACES_GROUP, change.new_args, change.kept_groups),
    ),
    "iam.permissions_boundary": IN_PLACE,
    "kms_key_arn": Varies(
        "in place to add; refused to change; removing it replaces the cluster", _kms_key
    ),
    "login": IN_PLACE,
    "logs": IN_PLACE,
    "logs.create_log_group": Varies("refused", _log_group),
    "network.cidr": _FIXED_VPC,
    "network.control_plane_subnet_ids": IN_PLACE,
    "network.nat": IN_PLACE,
    "network.security_group_ids": IN_PLACE,
    "network.service_cidr": Varies("replaces the cluster; refused to remove", _service_cidr),
    "network.subnet_ids": Varies("replaces the groups that use them", _network_subnets),
    "network.vpc_id": _FIXED_VPC,
    "network.zone_count": Varies("refused for a VPC that was made for you", _zone_count),
    "network.zones": _FIXED_ZONES,
    "node_groups.*": Varies("in place; a new group cannot be pinned behind", _added_group),
    "node_groups.*.ami_type": _group_row(
        Effect.REPLACES_GROUP, lambda args, name: args.groups[name].image
    ),
    "node_groups.*.disk_kms_key_arn": _ROLLS,
    "node_groups.*.disk_size_gb": _group_row(
        Effect.ROLLS_NODES, lambda args, name: args.groups[name].disk_gb
    ),
    "node_groups.*.fallback_machine_types": _MACHINE_TYPES,
    "node_groups.*.labels": IN_PLACE,
    "node_groups.*.launch_template": _REPLACES,
    "node_groups.*.launch_template.version": _ROLLS,
    "node_groups.*.machine_type": _MACHINE_TYPES,
    "node_groups.*.management": IN_PLACE,
    "node_groups.*.node_tags": _ROLLS,
    "node_groups.*.security_group_ids": _group_row(
        Effect.ROLLS_NODES, lambda args, name: _unordered(args.groups[name].security_group_ids)
    ),
    "node_groups.*.spot": _REPLACES,
    "node_groups.*.subnet_ids": _SUBNETS,
    "node_groups.*.taints": IN_PLACE,
    "node_groups.*.upgrade": IN_PLACE,
    "node_groups.*.user_data": _ROLLS,
    "node_groups.*.version": Varies("rolls nodes; refused to lower", _group_version),
    "node_groups.*.zones": _SUBNETS,
    "resource_limits": IN_PLACE,
    "support_policy": IN_PLACE,
    "version": Varies("rolls the groups that follow it", _version),
}


CHANGE_RULES = ChangeRules(
    effects=EFFECTS,
    running_version="version",
    running_group_version="version",
    version_refusals=version_refusals,
    successor_keeps_size=True,
    removal_honours_budgets=False,
)
