"""Kubernetes' own syntax for names, labels and taints."""

from typing import Annotated, Literal

from pydantic import Field
from pydantic.alias_generators import to_snake

from pulumi_clusters.options.base import Options
from pulumi_clusters.options.values import matching

_WORD = r"[A-Za-z0-9]([A-Za-z0-9._-]{0,61}[A-Za-z0-9])?"
_DNS_LABEL = r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?"
_DNS_NAME = rf"(?=[^/]{{1,253}}(/|$)){_DNS_LABEL}(\.{_DNS_LABEL})*"
_WORD_RULE = "up to 63 letters, digits, '-', '_' or '.', with a letter or digit at each end"

LabelKey = Annotated[
    str,
    matching(
        rf"({_DNS_NAME}/)?{_WORD}",
        f"a key is an optional lower-case DNS prefix and '/', then {_WORD_RULE}",
        "write one such as team or example.com/team",
    ),
]
LabelValue = Annotated[
    str, matching(rf"({_WORD})?", f"a value is {_WORD_RULE}", "write one such as data-eng")
]
DnsLabel = Annotated[
    str,
    matching(
        _DNS_LABEL,
        "must be up to 63 lower-case letters, digits or '-', with no '-' at either end",
        "write one such as web-apps",
    ),
]
ObjectName = Annotated[
    str,
    matching(
        _DNS_NAME,
        "must be up to 253 lower-case letters, digits, '-' or '.', with no sign at either end",
        "write one such as web-app",
    ),
]
ApiVersion = Annotated[
    str,
    matching(
        r"([a-z0-9][a-z0-9.-]{0,252}/)?v\d[a-z0-9]{0,61}",
        "is not an API version",
        "write one such as v1 or apps/v1",
    ),
]
Kind = Annotated[
    str, matching(r"[A-Za-z][A-Za-z0-9-]{0,62}", "is not a kind", "write one such as Deployment")
]


class TaintArgs(Options):
    """Keeps pods off a group's nodes unless they tolerate it."""

    key: LabelKey = Field(description="The taint's key.")
    value: LabelValue = Field(default="", description="The taint's value.")
    effect: Literal["NoSchedule", "PreferNoSchedule", "NoExecute"] = Field(
        description="What happens to pods that do not tolerate it."
    )

    @property
    def effect_constant(self) -> str:
        """As AWS and Google spell it: `NO_SCHEDULE`."""
        return to_snake(self.effect).upper()


def is_under(label_key: str, *domains: str) -> bool:
    """Whether a label's prefix is one of `domains`, or a subdomain of one."""
    prefix = label_key.rpartition("/")[0]
    return any(prefix == domain or prefix.endswith(f".{domain}") for domain in domains)
