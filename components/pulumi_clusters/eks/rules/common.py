"""Checks that several blocks of options need."""

import re
from collections.abc import Iterator, Mapping

from pulumi_clusters.options.base import Options
from pulumi_clusters.options.values import known_items
from pulumi_clusters.problems import NO_VALUE, Problem

# AWS takes 50, and the component adds up to two of its own.
_MAX_TAGS = 48
_TAG_TEXT = r"[\w .:/=+@-]"
_TAG_CHARACTERS = "letters, digits, spaces or any of _ . : / = + - @"


def changed_options(block: Options, *options: str) -> list[str]:
    """Those of `options` that are not at their defaults."""
    return [option for option in options if option in block.to_plain()]


def list_problems(option: str, values: object, least: int, most: int = 100) -> Iterator[Problem]:
    """For a list that may be an Output, or hold some."""
    if not isinstance(values, list):
        return
    if len(values) < least:
        yield Problem((option,), values, f"needs {least} or more entries", "add some")
    if len(values) > most:
        yield Problem((option,), values, f"has more than {most} entries", "remove some")
    if len(set(known := known_items(values))) < len(known):
        yield Problem((option,), values, "names an entry twice", "list each once")


def tag_problems(option: str, tags: Mapping[str, object]) -> Iterator[Problem]:
    if len(tags) > _MAX_TAGS:
        rule = f"has {len(tags)} tags, and there is room for {_MAX_TAGS}"
        yield Problem((option,), NO_VALUE, rule, "remove some")
    for key, value in tags.items():
        if key.lower().startswith(("aws:", "pulumi-clusters.io/")):
            yield Problem((option, key), NO_VALUE, "has a reserved prefix", "rename the key")
        elif not re.fullmatch(_TAG_TEXT + "{1,128}", key):
            rule = f"a key is up to 128 {_TAG_CHARACTERS}"
            yield Problem((option, key), NO_VALUE, rule, "rename the key")
        if isinstance(value, str) and not re.fullmatch(_TAG_TEXT + "{0,256}", value):
            rule = f"a value is up to 256 {_TAG_CHARACTERS}"
            yield Problem((option, key), value, rule, "shorten it, or drop the other signs")
