"""Rules for managed node groups."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pulumi_clusters.eks.images import has_nvidia_driver, image_for, is_arm
from pulumi_clusters.eks.rules.cluster import patch_problems
from pulumi_clusters.eks.rules.common import list_problems, tag_problems
from pulumi_clusters.options.kubernetes import is_under
from pulumi_clusters.options.repeats import repeat_problems
from pulumi_clusters.problems import NO_VALUE, Path, Problem, warning
from pulumi_clusters.versions import Version

if TYPE_CHECKING:
    from pulumi_clusters.eks.args import EksClusterArgs, EksNodeGroupArgs

_MAX_KEY_LENGTH = 63
_MAX_TAINTS = 50
_GROUP_QUOTA = 30
_NODE_QUOTA = 450
_LAST_WITH_AL2 = Version(1, 32)
_RAISE_QUOTA = "have the quota raised first"


def group_problems(group: EksNodeGroupArgs) -> Iterator[Problem]:
    yield from patch_problems(group.version)
    yield from _machine_problems(group)
    yield from _label_problems(group)
    yield from _taint_problems(group)
    yield from _upgrade_problems(group)
    yield from tag_problems("node_tags", group.node_tags)
    yield from list_problems("subnet_ids", group.subnet_ids, least=1)
    yield from list_problems("security_group_ids", group.security_group_ids, least=0, most=15)


def _machine_problems(group: EksNodeGroupArgs) -> Iterator[Problem]:
    types: dict[Path, str] = {
        ("fallback_machine_types", index - 1) if index else ("machine_type",): machine_type
        for index, machine_type in enumerate(group.machine_types)
    }
    yield from repeat_problems(types)
    for path, machine_type in types.items():
        suited = image_for(machine_type)
        fix = f"pick another type, or give this one a group with an image such as {suited}"
        if machine_type.startswith("mac"):
            yield Problem(path, machine_type, "EKS runs no Mac nodes", "pick another type")
        elif group.image == "CUSTOM":
            continue
        elif is_arm(suited) != is_arm(group.image):
            rule = f"has another architecture than the group's image ({group.image})"
            yield Problem(path, machine_type, rule, fix)
        elif has_nvidia_driver(suited) and not has_nvidia_driver(group.image):
            rule = f"has GPUs, and the group's image ({group.image}) has no driver for them"
            yield Problem(path, machine_type, rule, fix)


def _label_problems(group: EksNodeGroupArgs) -> Iterator[Problem]:
    for key, value in group.labels.items():
        path = ("labels", key)
        if is_under(key, "eks.amazonaws.com"):
            yield Problem(path, NO_VALUE, "EKS reserves this prefix", "use one of your own")
        if len(key) > _MAX_KEY_LENGTH:
            yield _long_key(path, NO_VALUE)
        if isinstance(value, str) and not value:
            yield Problem(path, value, "EKS takes no empty label", 'give a value, such as "true"')


def _taint_problems(group: EksNodeGroupArgs) -> Iterator[Problem]:
    if len(group.taints) > _MAX_TAINTS:
        yield Problem(("taints",), NO_VALUE, f"has more than {_MAX_TAINTS} entries", "remove some")
    for index, taint in enumerate(group.taints):
        if len(taint.key) > _MAX_KEY_LENGTH:
            yield _long_key(("taints", index, "key"), taint.key)


def _long_key(path: Path, value: object) -> Problem:
    rule = f"EKS limits a key, with its prefix, to {_MAX_KEY_LENGTH} characters"
    return Problem(path, value, rule, "shorten it")


def _upgrade_problems(group: EksNodeGroupArgs) -> Iterator[Problem]:
    surge, unavailable = group.upgrade.max_surge, group.upgrade.max_unavailable
    if surge not in (None, "0", "0%"):
        fix = "remove it, or write 0 to have old nodes go before new ones come"
        yield Problem(("upgrade", "max_surge"), surge, "EKS sizes the surge itself", fix)
    if unavailable is not None and not 1 <= int(str(unavailable).rstrip("%")) <= 100:
        fix = "pick a value in that range; EKS adds new nodes first in any case"
        yield Problem(("upgrade", "max_unavailable"), unavailable, "must be 1 to 100", fix)


def fleet_problems(args: EksClusterArgs) -> Iterator[Problem]:
    """The rules for groups that need the rest of the cluster's options."""
    # EKS upgrades a control plane only while its groups match it, so they trail by one at most.
    yield from args.skew_problems(max_minors_behind=1)
    if len(args.groups) > _GROUP_QUOTA:
        rule = f"has {len(args.groups)} groups, and the default quota is {_GROUP_QUOTA}"
        yield warning(("node_groups",), NO_VALUE, rule, _RAISE_QUOTA)
    for name in args.groups:
        for problem in _member_problems(args, name):
            yield problem.under("node_groups", name)


def _member_problems(args: EksClusterArgs, name: str) -> Iterator[Problem]:
    group, most = args.groups[name], args.bounds(name).max
    if most > _NODE_QUOTA:
        path = ("autoscaling", "max") if group.autoscaling else ("count",)
        yield warning(path, most, f"is above the default quota of {_NODE_QUOTA}", _RAISE_QUOTA)
    if not most and args.installs_autoscaler:
        rule = "EKS needs a maximum of 1, so the autoscaler may still start one node here"
        yield warning(("count",), 0, rule, "taint the group to keep it empty")
    unavailable = str(group.upgrade.max_unavailable)
    if unavailable.isdigit() and int(unavailable) > max(most, 1):
        rule = f"is above the group's size ({most})"
        fix = "lower it, or write a percentage"
        yield Problem(("upgrade", "max_unavailable"), int(unavailable), rule, fix)
    if group.management.auto_upgrade and group.version not in (None, args.version):
        rule = "pauses while the group is pinned behind the control plane"
        yield warning(("management", "auto_upgrade"), True, rule, "remove the group's version")
    version = Version.parse(group.version or args.version)
    if group.image.startswith("AL2_") and not _LAST_WITH_AL2.at_least(version):
        rule = f"Amazon Linux 2 ends with Kubernetes {_LAST_WITH_AL2.minor_release()}"
        yield Problem(("ami_type",), group.ami_type, rule, "remove it to get Amazon Linux 2023")
