"""Spare a preview the aliases that Azure's SDK gives each resource: one for every API version."""

import re

import pulumi

_VERSIONED_TYPE = re.compile(r"azure-native:\w+/v\d{8}\w*:\w+")


def drop_version_aliases(child: pulumi.ResourceTransformationArgs) -> None:
    """No child of ours ever had such a type. Any other alias may be needed, and stays."""
    child.opts.aliases = [
        alias
        for alias in child.opts.aliases or ()
        if not (isinstance(alias, pulumi.Alias) and _VERSIONED_TYPE.fullmatch(str(alias.type_)))
    ]
