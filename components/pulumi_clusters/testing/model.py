"""The terms in which a cloud is modelled.

A model follows the cloud's documentation and its provider's source. It never imports the
components' rules, or it would agree with their mistakes.
"""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from pulumi_clusters.testing.properties import (
    UNKNOWN,
    Properties,
    differs,
    merged,
    nested,
    projected,
    value_at,
)

if TYPE_CHECKING:
    from pulumi_clusters.testing.account import Account


class CloudError(Exception):
    """The cloud, or its provider, refuses a request."""


@dataclass
class Record:
    """A resource as the cloud has it, which may differ from Pulumi's state."""

    token: str
    id: str
    live: Properties


class Diff(NamedTuple):
    changed: Sequence[str]
    """Top-level inputs."""
    replaced_by: Sequence[str]
    delete_first: bool


class ResourceModel:
    """One resource type, as its provider and its cloud handle it together."""

    token: ClassVar[str]
    replaces: ClassVar[Sequence[str]] = ()
    """Input paths, such as `nodeConfig.spot`, whose change makes a new resource."""
    auto_named: ClassVar[str | None] = None
    """The input that the provider invents when it is omitted."""
    computed: ClassVar[Sequence[str]] = ()
    """Paths inside input blocks that the cloud fills in, and so are unknown in a first preview."""
    seconds: ClassVar[float] = 1
    """About how long the real cloud takes to create one."""

    def __init__(self, account: "Account", config: Properties) -> None:
        self.account = account
        self.fleet = account.fleet
        self.config = config
        """The provider's settings, such as `region`."""

    def check(self, name: str, old: Properties, new: Properties) -> Properties:
        """What the provider does in preview: fill in defaults and refuse malformed inputs."""
        if self.auto_named is None or self.auto_named in new:
            return {**new, "__defaults": []}
        was_invented = self.auto_named in old.get("__defaults", ())
        physical = old[self.auto_named] if was_invented else self.invent_name(name)
        return {**new, self.auto_named: physical, "__defaults": [self.auto_named]}

    def invent_name(self, name: str) -> str:
        return f"{name}-{secrets.token_hex(4)[:7]}"

    def diff(self, state: Properties, old: Properties, new: Properties) -> Diff:
        """`state` holds the recorded outputs; `old` and `new` are inputs."""
        changed = [
            key
            for key in sorted({*old, *new} - {"__defaults"})
            if differs(old.get(key), new.get(key))
        ]
        replaced_by = [
            path.partition(".")[0]
            for path in self.replaces
            if differs(value_at(old, path), value_at(new, path))
        ]
        # A name that was set by hand would clash, so the providers delete the old one first.
        is_named = self.auto_named is not None and self.auto_named not in new.get("__defaults", ())
        return Diff(changed, replaced_by, delete_first=is_named)

    def preview(self, state: Properties | None, inputs: Properties) -> Properties:
        """The outputs that a preview shows; `state` is None for a creation."""
        if state is not None:
            return merged(state, inputs)
        unknowns = (nested(path, UNKNOWN) for path in self.computed)
        return merged({}, *unknowns, inputs)

    def create(self, inputs: Properties) -> tuple[str, Properties]:
        """The new id and outputs."""
        raise NotImplementedError

    def update(self, record: Record, old: Properties, new: Properties) -> Properties:
        """The outputs after an update in place."""
        kept = {key: value for key, value in record.live.items() if key not in old}
        return {**kept, **new}

    def observe(self, record: Record) -> Properties:
        """The outputs right now, with whatever moves by itself, such as a live size."""
        return record.live

    def refresh(self, state: Properties, live: Properties, inputs: Properties) -> Properties:
        """The inputs that a refresh records; `state` holds the outputs from before it."""
        return dict(projected(live, inputs))

    def delete(self, record: Record) -> None:
        """Raise `CloudError` if the cloud would refuse; the account drops the record."""


@dataclass(frozen=True, kw_only=True)
class CloudModel:
    resources: Sequence[type[ResourceModel]]
    functions: Mapping[str, Callable[["Account", Properties, Properties], Properties]]
    """By token. Each takes the account, the provider's settings and the arguments."""
    check_login: Callable[["Account", Sequence[str]], None]
    """Raises `CloudError` for arguments that the cloud's real exec plugin would refuse."""
    upgrade_automatically: Callable[["Account"], None]
    """Does to every cluster what the cloud may do unasked, under that cluster's settings."""
