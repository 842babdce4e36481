"""What changing each option does to a running AKS cluster."""

from pulumi_clusters.aks import group_effects
from pulumi_clusters.aks.args import AksClusterArgs
from pulumi_clusters.aks.rules.identity import describe_role
from pulumi_clusters.aks.upgrades import version_refusals
from pulumi_clusters.changes.effects import (
    IN_PLACE,
    REPLACES_CLUSTER,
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
from pulumi_clusters.problems import Path, show_path

_NEW_CLUSTER = "create a new cluster with this setting, and move the workloads to it"


def _location(change: Change) -> Verdict:
    """The provider keeps the recorded location when none is given, and ignores its spelling."""
    old, new = (str(value).lower().replace(" ", "") for value in (change.old, change.new))
    if change.new is None or old == new:
        return IN_PLACE
    group = change.new_args.resource_group
    if change.old is not None and group is not None and group == change.old_args.resource_group:
        return refused(
            "the new network and identities would clash with the old ones in this resource group",
            "change resource_group in the same edit",
        )
    if change.old is None:
        return Verdict(Effect.REPLACES_CLUSTER, "unless the cluster is there already")
    return REPLACES_CLUSTER


def _pod_subnet(change: Change) -> Verdict:
    if change.old is None or change.new is None:
        return REPLACES_CLUSTER
    return refused("AKS cannot move the first group's pods to another subnet", _NEW_CLUSTER)


def _node_os_channel(change: Change) -> Verdict:
    return ROLLS_NODES if "unmanaged" in (change.old, change.new) else IN_PLACE


def _auto_provisioning(change: Change) -> Verdict:
    if not change.new:
        return refused(
            "AKS refuses this while provisioned nodes exist",
            "add groups with room for their pods, and delete every NodePool object first",
        )
    old = change.old_args
    if any(group.autoscaling for name, group in old.groups.items() if name != old.first):
        return refused(
            "the cluster is updated before its groups, and some still autoscale",
            "give each of them a count and deploy that first",
        )
    return IN_PLACE


def _role_assignments(change: Change) -> Verdict:
    if change.new:
        return IN_PLACE
    return refused(
        "it deletes the grants that the cluster and its administrators are using",
        "first grant the same roles on the resource groups",
    )


def _grants(args: AksClusterArgs) -> dict[Path, object]:
    """What each entry that becomes a role assignment grants."""
    grants: dict[Path, object] = {("network", "subnet_id"): args.network.subnet_id}
    grants |= {("network", "group_subnets", k): v for k, v in args.network.group_subnets.items()}
    grants |= {("admins", name): admin.principal for name, admin in args.admins.items()}
    grants |= {("registries", name): registry for name, registry in args.registries.items()}
    for name, identity in args.workload_identities.items():
        for key, role in identity.roles.items():
            grant = describe_role(role)
            grants["workload_identities", name, "roles", key] = grant and f"{grant} for {name}"
    return grants if args.create_role_assignments else {}


def _moved_grant(change: Change) -> Verdict:
    """Pulumi creates before it deletes, and Azure refuses a grant that exists."""
    holders = {
        grant.lower(): path
        for path, grant in _grants(change.old_args).items()
        if isinstance(grant, str)
    }
    for path, grant in _grants(change.new_args).items():
        holder = holders.get(str(grant).lower(), path)
        if holder != path and path[: len(change.path)] == change.path:
            return refused(
                f"Azure refuses the same grant twice, and {show_path(holder)} still holds it",
                "keep the old name, or remove the entry, deploy, then add it under the new one",
            )
    return IN_PLACE


def _group_subnets(change: Change) -> Verdict:
    moved = _moved_grant(change)
    return group_effects.group_subnets(change) if moved == IN_PLACE else moved


_GRANTS = Varies("in place; renaming an entry is refused", _moved_grant)
_MAY_MOVE_FIRST = Varies(
    "in place; refused if it changes the first group", group_effects.keeps_first_group
)
_CREATE_ONLY = Varies("replaces the group; refused for the first group", group_effects.create_only)
_AUTOSCALING = Varies(
    "in place; turning it on or off replaces a `virtual_machines` group", group_effects.autoscaling
)
_FIXED_ENDPOINT = refused("AKS cannot change how a cluster's endpoint is reached", _NEW_CLUSTER)

EFFECTS: Effects = {
    **SHARED_EFFECTS,
    "admins": _GRANTS,
    "api_access.allowed_cidrs": IN_PLACE,
    "api_access.login": IN_PLACE,
    "api_access.private_dns_zone_id": _FIXED_ENDPOINT,
    "api_access.public": _FIXED_ENDPOINT,
    "auto_provisioning": Varies(
        "in place to turn on, once no group autoscales; refused to turn off", _auto_provisioning
    ),
    "autoscaler": IN_PLACE,
    "client_certificate": IN_PLACE,
    "create_role_assignments": Varies(
        "in place to turn on; refused to turn off", _role_assignments
    ),
    "first_group": _MAY_MOVE_FIRST,
    "identity": IN_PLACE,
    "location": Varies("replaces the cluster; refused within one `resource_group`", _location),
    "long_term_support": IN_PLACE,
    "maintenance": IN_PLACE,
    "network.cidr": refused("Azure cannot readdress a subnet that has nodes", _NEW_CLUSTER),
    "network.dataplane": REPLACES_CLUSTER,
    "network.group_subnets": Varies(
        "a new id replaces the groups that use it; refused for the first group", _group_subnets
    ),
    "network.outbound_type": REPLACES_CLUSTER,
    "network.pod_cidr": REPLACES_CLUSTER,
    "network.pod_subnet_id": Varies(
        "setting or removing it replaces the cluster; a new id is refused", _pod_subnet
    ),
    "network.service_cidr": REPLACES_CLUSTER,
    "network.subnet_id": refused("AKS cannot move a cluster to another subnet", _NEW_CLUSTER),
    "node_os_upgrade_channel": Varies(
        "in place; rolls nodes to or from `unmanaged`", _node_os_channel
    ),
    "node_resource_group": REPLACES_CLUSTER,
    "registries": _GRANTS,
    "resource_group": REPLACES_CLUSTER,
    "resource_limits": IN_PLACE,
    "tier": IN_PLACE,
    "upgrade_channel": IN_PLACE,
    "version": Varies("rolls the nodes that follow it", group_effects.cluster_version),
    "workload_identities": _GRANTS,
    "zones": Varies(
        "replaces the groups that follow it; refused for the first group", group_effects.zones
    ),
    "node_groups.*": _MAY_MOVE_FIRST,
    "node_groups.*.autoscaling": _AUTOSCALING,
    "node_groups.*.count": _MAY_MOVE_FIRST,
    "node_groups.*.disk_size_gb": _CREATE_ONLY,
    "node_groups.*.disk_type": _CREATE_ONLY,
    "node_groups.*.encryption_at_host": _CREATE_ONLY,
    "node_groups.*.fips": _CREATE_ONLY,
    "node_groups.*.gpu_driver": _CREATE_ONLY,
    "node_groups.*.gpu_instance_profile": _CREATE_ONLY,
    "node_groups.*.kind": _CREATE_ONLY,
    "node_groups.*.labels": IN_PLACE,
    "node_groups.*.machine_capacity": IN_PLACE,
    "node_groups.*.machine_type": _CREATE_ONLY,
    "node_groups.*.management": IN_PLACE,
    "node_groups.*.max_pods": _CREATE_ONLY,
    "node_groups.*.mode": _MAY_MOVE_FIRST,
    "node_groups.*.node_tags": IN_PLACE,
    "node_groups.*.os_sku": _CREATE_ONLY,
    "node_groups.*.spot": _CREATE_ONLY,
    "node_groups.*.spot_max_price": _CREATE_ONLY,
    "node_groups.*.subnet": _CREATE_ONLY,
    "node_groups.*.taints": _MAY_MOVE_FIRST,
    "node_groups.*.upgrade": IN_PLACE,
    "node_groups.*.version": Varies(
        "rolls nodes; a downgrade is refused", group_effects.group_version
    ),
    "node_groups.*.zones": _CREATE_ONLY,
}


CHANGE_RULES = ChangeRules(
    effects=EFFECTS,
    running_version="currentKubernetesVersion",
    running_group_version="currentOrchestratorVersion",
    version_refusals=version_refusals,
    successor_keeps_size=False,
    removal_honours_budgets=True,
)
