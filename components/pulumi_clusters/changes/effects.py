"""The terms in which each cloud's table says what changing an option does."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from pulumi_clusters.problems import Path
from pulumi_clusters.versions import Version


class Effect(Enum):
    IN_PLACE = "in place"
    ROLLS_NODES = "rolls nodes"
    REPLACES_GROUP = "replaces the group"
    REPLACES_CLUSTER = "replaces the cluster"
    REFUSED = "refused"


@dataclass(frozen=True)
class Verdict:
    effect: Effect
    note: str = ""
    """For a refusal, why and then the steps that do get there. Otherwise a caution."""
    groups: tuple[str, ...] | None = None
    """The groups that a cluster-wide option disturbs, if not all."""


IN_PLACE = Verdict(Effect.IN_PLACE)
ROLLS_NODES = Verdict(Effect.ROLLS_NODES)
REPLACES_GROUP = Verdict(Effect.REPLACES_GROUP)
REPLACES_CLUSTER = Verdict(Effect.REPLACES_CLUSTER)


def refused(why: str, steps: str) -> Verdict:
    return Verdict(Effect.REFUSED, f"{why}; {steps}")


@dataclass(frozen=True)
class Change:
    """One option's old and new value. Either may be None, and the new one `Unresolved`."""

    path: Path
    old: Any
    new: Any
    old_args: Any
    """All the cluster's options before the edit, in that cloud's Args class."""
    new_args: Any

    @property
    def group(self) -> str | None:
        return str(self.path[1]) if self.path[0] == "node_groups" and self.path[1:] else None

    @property
    def kept_groups(self) -> list[str]:
        """The groups that there are both before and after the edit."""
        return sorted(self.old_args.groups.keys() & self.new_args.groups.keys())


@dataclass(frozen=True)
class Varies:
    """An effect that depends on the old and the new value, or on other options."""

    summary: str
    """For the option reference."""
    decide: Callable[[Change], Verdict]


Effects = Mapping[str, Verdict | Varies]
"""By option path, with `*` for a map key: `node_groups.*.spot`.

A block's row covers the options inside it that have none of their own. The row for
`node_groups.*` is different: it judges only a group that is added (`old` is None) or removed.
"""

SHARED_EFFECTS: Effects = {
    "admins": IN_PLACE,
    "allow_changes": IN_PLACE,
    "api_access.proxy_url": IN_PLACE,
    "cluster_name": REPLACES_CLUSTER,
    "deletion_protection": IN_PLACE,
    "node_groups.*": IN_PLACE,
    "node_groups.*.autoscaling": IN_PLACE,
    "node_groups.*.count": IN_PLACE,
    "readiness": IN_PLACE,
    "tags": IN_PLACE,
    "workload_identities": IN_PLACE,
}


@dataclass(frozen=True)
class VersionStep:
    """A move of the control plane, from the version that it really runs."""

    running: Version
    wanted: Version
    groups: Mapping[str, Version]
    """What each existing group's nodes run, as far as is known."""
    args: Any


@dataclass(frozen=True, kw_only=True)
class ChangeRules:
    """All that the guard needs to know about one cloud."""

    effects: Effects
    running_version: str
    """The output of the cloud's cluster resource that reports its real version, by wire name."""
    running_group_version: str
    """The same for a group's resource."""
    version_refusals: Callable[[VersionStep], Iterator[Verdict]]
    """The moves that this cloud forbids."""
    successor_keeps_size: bool
    """Whether a replacement for an autoscaled group can start at the old one's live size."""
    removal_honours_budgets: bool
    """Whether deleting a group waits for its pods' disruption budgets."""
