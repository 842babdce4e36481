"""Refuse oversized input before its entries are read, as each wrong one costs a message."""

from collections.abc import Mapping

from pydantic.fields import FieldInfo

from pulumi_clusters.options.keys import RefusedKey
from pulumi_clusters.options.values import refusal

MOST_ENTRIES = 1000
"""For the keys of a block, and for a list or a map that states no limit of its own."""


def check_key_count(block: Mapping[object, object]) -> None:
    if len(block) > MOST_ENTRIES:
        raise refusal(f"has more than {MOST_ENTRIES} keys", "give only this block's options")


def within_limit(value: object, field: FieldInfo | None) -> object:
    if field is None or not isinstance(value, Mapping | list | tuple):
        return value
    stated = (mark.max_length for mark in field.metadata if hasattr(mark, "max_length"))
    if len(value) > (limit := next(stated, MOST_ENTRIES)):
        return RefusedKey(f"has more than {limit} entries ({len(value)})", "remove some")
    return value
