"""What changing each option does to a GKE cluster."""

from ipaddress import IPv4Network

from pulumi_clusters.changes.effects import (
    IN_PLACE,
    REPLACES_CLUSTER,
    REPLACES_GROUP,
    ROLLS_NODES,
    SHARED_EFFECTS,
    Change,
    ChangeRules,
    Effect,
    Effects,
    Varies,
    Verdict,
    refused,
)
from pulumi_clusters.gke.machines import is_arm
from pulumi_clusters.gke.releases import is_release_of, release_order
from pulumi_clusters.gke.upgrades import version_refusals

_NEW_CLUSTER = "undo it, or make a second cluster and move the workloads"
_ZONE_NOTE = "GKE adds and removes nodes to match, and the pool may be short meanwhile"


def _rolls(groups: list[str], note: str = "") -> Verdict:
    return Verdict(Effect.ROLLS_NODES, note, tuple(groups)) if groups else IN_PLACE


def _version(change: Change) -> Verdict:
    if change.new is None or release_order(change.new) < release_order(change.old or ""):
        return IN_PLACE
    groups = change.new_args.groups
    following = [name for name in change.kept_groups if groups[name].version is None]
    return _rolls(following, "a pool that GKE has already upgraded is left alone")


def _group_version(change: Change) -> Verdict:
    old, new = change.old or change.old_args.version, change.new or change.new_args.version
    return IN_PLACE if old and new and is_release_of(old, new) else ROLLS_NODES


def _release_channel(change: Change) -> Verdict:
    groups = change.old_args.groups
    unmanaged = [
        name
        for name, group in groups.items()
        if not (group.upgrades_automatically and group.management.auto_repair)
    ]
    if unmanaged:
        why = f"a channel needs auto_upgrade and auto_repair, and {unmanaged[0]} still has one off"
        return refused(why, "deploy the groups' management first, then the channel")
    return IN_PLACE


def _zones(change: Change) -> Verdict:
    old, new = change.old_args, change.new_args
    if change.new is None and new.auto_provisioning:
        return refused("auto-provisioning would keep the old zones", "list the zones you want")
    following = (name for name in change.kept_groups if new.groups[name].zones is None)
    moved = [name for name in following if old.named_zones(name) != new.named_zones(name)]
    return _rolls(moved, _ZONE_NOTE)


def _group_zones(change: Change) -> Verdict:
    group = change.group
    is_same = change.old_args.named_zones(group) == change.new_args.named_zones(group)
    return IN_PLACE if is_same else Verdict(Effect.ROLLS_NODES, _ZONE_NOTE)


def _cidr(change: Change) -> Verdict:
    if change.old_args.network.is_existing or change.new_args.network.is_existing:
        return REPLACES_CLUSTER
    if IPv4Network(change.new).supernet_of(IPv4Network(change.old)):
        return IN_PLACE
    return refused("a subnet in use can only grow", f"widen {change.old}, or {_NEW_CLUSTER}")


def _place(change: Change) -> Verdict:
    if change.old is None or change.new is None:
        return Verdict(Effect.REPLACES_CLUSTER, "unless the provider's own setting is the same")
    return REPLACES_CLUSTER


def _fixed_range(change: Change) -> Verdict:
    if (
        change.new is None
        and change.old_args.network.subnet_id == change.new_args.network.subnet_id
    ):
        return refused("GKE would keep the range that it has", _NEW_CLUSTER)
    return REPLACES_CLUSTER


def _host_project(change: Change) -> Verdict:
    subnet = change.new_args.network.subnet_id
    return IN_PLACE if isinstance(subnet, str) and "/" in subnet else REPLACES_CLUSTER


def _auto_provisioning(change: Change) -> Verdict:
    if change.new and change.new_args.encryption.disk_key is not None:
        return Verdict(Effect.REPLACES_CLUSTER, "its disk key can be set only at creation")
    return IN_PLACE


def _node_service_account(change: Change) -> Verdict:
    if change.new_args.autopilot:
        return refused("Autopilot keeps the account that it was created with", _NEW_CLUSTER)
    return REPLACES_GROUP


def _disk_key(change: Change) -> Verdict:
    return REPLACES_CLUSTER if change.new_args.has_managed_pools else REPLACES_GROUP


def _machine_type(change: Change) -> Verdict:
    return ROLLS_NODES if is_arm(change.old) == is_arm(change.new) else REPLACES_GROUP


def _disk_type(change: Change) -> Verdict:
    if change.new is None:
        return refused(f"GKE would keep {change.old}", "name the type that you want")
    return ROLLS_NODES


_PLACE = Varies(Effect.REPLACES_CLUSTER.value, _place)
_FIXED_RANGE = Varies("replaces the cluster; removing it is refused", _fixed_range)

EFFECTS: Effects = {
    **SHARED_EFFECTS,
    "api_access": IN_PLACE,
    "auto_provisioning": Varies(
        "in place; turning it on with a disk key replaces the cluster", _auto_provisioning
    ),
    "autopilot": REPLACES_CLUSTER,
    "client_certificate": REPLACES_CLUSTER,
    "enable_apis": IN_PLACE,
    "encryption.disk_key": Varies(
        "replaces every group; with Autopilot or auto-provisioning, the cluster", _disk_key
    ),
    "encryption.grant_access": IN_PLACE,
    "encryption.secrets_key": IN_PLACE,
    "grant_creator": IN_PLACE,
    "location": _PLACE,
    "maintenance": IN_PLACE,
    "network.cidr": Varies("in place if it grows; otherwise refused", _cidr),
    "network.control_plane_cidr": _FIXED_RANGE,
    "network.dataplane_v2": REPLACES_CLUSTER,
    "network.grant_host_access": IN_PLACE,
    "network.host_project": Varies(
        "replaces the cluster, unless the subnet is given by its full id", _host_project
    ),
    "network.network_id": REPLACES_CLUSTER,
    "network.network_policy": Verdict(
        Effect.ROLLS_NODES, "GKE does so in the next maintenance window"
    ),
    "network.pod_cidr": REPLACES_CLUSTER,
    "network.pod_range_name": REPLACES_CLUSTER,
    "network.private_nodes": ROLLS_NODES,
    "network.service_cidr": _FIXED_RANGE,
    "network.service_range_name": _FIXED_RANGE,
    "network.subnet_id": REPLACES_CLUSTER,
    "network.tags": IN_PLACE,
    "node_groups.*.disk_size_gb": ROLLS_NODES,
    "node_groups.*.disk_type": Varies("rolls nodes; removing it is refused", _disk_type),
    "node_groups.*.gpu": REPLACES_GROUP,
    "node_groups.*.image_type": ROLLS_NODES,
    "node_groups.*.labels": IN_PLACE,
    "node_groups.*.machine_capacity": IN_PLACE,
    "node_groups.*.machine_type": Varies(
        "rolls nodes; between x86 and Arm, replaces the group", _machine_type
    ),
    "node_groups.*.management": IN_PLACE,
    "node_groups.*.max_pods_per_node": REPLACES_GROUP,
    "node_groups.*.metadata": REPLACES_GROUP,
    "node_groups.*.network_tags": IN_PLACE,
    "node_groups.*.node_tags": ROLLS_NODES,
    "node_groups.*.secure_boot": REPLACES_GROUP,
    "node_groups.*.spot": REPLACES_GROUP,
    "node_groups.*.taints": IN_PLACE,
    "node_groups.*.upgrade": IN_PLACE,
    "node_groups.*.version": Varies("rolls nodes that run another version", _group_version),
    "node_groups.*.zones": Varies("adds and removes nodes to match", _group_zones),
    "node_roles": IN_PLACE,
    "node_service_account": Varies(
        "replaces every group; refused with Autopilot", _node_service_account
    ),
    "project": _PLACE,
    "release_channel": Varies(
        "in place, once every group has auto_upgrade and auto_repair", _release_channel
    ),
    "resource_limits": IN_PLACE,
    "version": Varies("upgrades the control plane, then rolls the groups that follow it", _version),
    "zones": Varies("adds and removes nodes in the groups that name no zones", _zones),
}


CHANGE_RULES = ChangeRules(
    effects=EFFECTS,
    running_version="masterVersion",
    running_group_version="version",
    version_refusals=version_refusals,
    successor_keeps_size=True,
    removal_honours_budgets=True,
)
