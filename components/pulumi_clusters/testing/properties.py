"""Resource properties as they travel between the engine and a provider."""

from copy import deepcopy
from typing import Any

from pulumi.runtime.rpc import UNKNOWN as UNKNOWN
from pulumi.runtime.rpc import unwrap_rpc_secret

Properties = dict[str, Any]
"""Keys are wire names, in camelCase. In a preview any value may be `UNKNOWN`."""


def value_at(properties: Any, path: str) -> Any:
    """The value at `a.b.c`, or None. A list on the way gives a list of values."""
    if not path or properties is None or properties == UNKNOWN:
        return properties
    if isinstance(properties, list):
        return [value_at(item, path) for item in properties]
    key, _, rest = path.partition(".")
    return value_at(properties.get(key), rest)


def nested(path: str, value: Any) -> Properties:
    """`nested("a.b", 1)` is `{"a": {"b": 1}}`."""
    key, _, rest = path.partition(".")
    return {key: nested(rest, value) if rest else value}


def merged(base: Properties, *overrides: Properties) -> Properties:
    """Merge blocks at every depth. Lists and single values are replaced."""
    result = deepcopy(base)
    for override in overrides:
        for key, value in override.items():
            both_blocks = isinstance(value, dict) and isinstance(result.get(key), dict)
            result[key] = merged(result[key], value) if both_blocks else deepcopy(value)
    return result


def projected(live: Any, inputs: Any) -> Any:
    """The live values of the keys that `inputs` has, as a refresh records them."""
    if isinstance(inputs, dict) and isinstance(live, dict):
        return {key: projected(live.get(key, value), value) for key, value in inputs.items()}
    if isinstance(inputs, list) and isinstance(live, list) and len(inputs) == len(live):
        return [projected(*pair) for pair in zip(live, inputs, strict=True)]
    return live


def differs(one: Any, other: Any) -> bool:
    """Providers treat an empty value as an absent one, and an unknown one as changed."""
    return bool(_without_empties(one) != _without_empties(other))


def from_wire(value: Any) -> Any:
    """Open secrets, and turn whole floats back into ints, as the wire has only floats."""
    value = unwrap_rpc_secret(value)
    if isinstance(value, dict):
        return {key: from_wire(item) for key, item in value.items()}
    if isinstance(value, list):
        return [from_wire(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _without_empties(value: Any) -> Any:
    if isinstance(value, dict):
        items = {key: _without_empties(item) for key, item in value.items()}
        return {key: item for key, item in items.items() if item is not None} or None
    if isinstance(value, list):
        return [_without_empties(item) for item in value] or None
    return value


def without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value
