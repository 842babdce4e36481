"""Check the shape of options with pydantic, and put its errors in our words."""

import re
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from pulumi_clusters.options.keys import RefusedKey, canonical_keys, fold
from pulumi_clusters.options.limits import MOST_ENTRIES
from pulumi_clusters.options.values import is_deferred
from pulumi_clusters.problems import NO_VALUE, Path, Problem, suggest

Model = TypeVar("Model", bound=BaseModel)

_WORDING = {
    "missing": ("is required", "add it"),
    "string_type": ("must be text", "put it in quotes"),
    "string_too_short": ("must not be empty", "give a value or leave the option out"),
    "string_too_long": ("is longer than {max_length} characters", "shorten it"),
    "int_type": ("must be a whole number", "write one, such as 3"),
    "int_parsing": ("must be a whole number", "write digits alone, with no unit"),
    "int_from_float": ("must be a whole number", "round it"),
    "float_type": ("must be a number", "write one, such as 0.5"),
    "float_parsing": ("must be a number", "write digits alone, with no unit"),
    "bool_type": ("must be true or false", "write one of the two"),
    "bool_parsing": ("must be true or false", "write one of the two"),
    "list_type": ("must be a list", "put it in brackets"),
    "dict_type": ("must be a map of names to values", "write it as {{name: value}}"),
    "model_type": ("must be a block of options", "write it as {{option: value}}"),
    "too_short": ("needs {min_length} or more entries", "add some or leave the option out"),
    "too_long": ("has more than {max_length} entries", "remove some"),
    "greater_than": ("must be above {gt}", "raise it"),
    "greater_than_equal": ("must be at least {ge}", "raise it"),
    "less_than": ("must be below {lt}", "lower it"),
    "less_than_equal": ("must be at most {le}", "lower it"),
}


class Shape(NamedTuple, Generic[Model]):
    options: Model | None
    """The well-formed part of the input, so that its rules can be checked in the same run."""
    values: Mapping[str, Any]
    """The same by option. It is there even when a required option is missing or malformed."""
    problems: list[Problem]
    left_out: list[Path]


def read_shape(model: type[Model], given: object) -> Shape[Model]:
    problems: list[Problem] = []
    left_out: list[Path] = []
    while True:
        try:
            options = model.model_validate(given)
            return Shape(options, dict(options), problems, left_out)
        except ValidationError as error:
            found = [_problem(details) for details in error.errors(include_url=False)]
        problems = problems or found
        removable = {path for path in map(_removable, found) if path}
        left_out += removable
        remainder = _without(given, removable)
        if _size(remainder) == _size(given):
            return Shape(None, {} if removable else _each_alone(model, given), problems, left_out)
        given = remainder


def _each_alone(model: type[BaseModel], given: Any) -> dict[str, Any]:
    fields = model.model_fields
    was_read = isinstance(given, Mapping) and len(given) <= MOST_ENTRIES
    values = canonical_keys(given, fields, {}) if was_read else {}
    return {
        name: TypeAdapter(fields[name].rebuild_annotation()).validate_python(value)
        for name, value in values.items()
        if name in fields
    }


def _problem(details: ErrorDetails) -> Problem:
    path = tuple(step for step in details["loc"] if step != "[key]")
    value, kind, context = details["input"], details["type"], details.get("ctx", {})
    if isinstance(value, RefusedKey):
        return Problem(path, NO_VALUE, value.rule, value.fix)
    if is_deferred(value):
        rule = "must be a plain value, as it decides which resources exist"
        return Problem(path, value, rule, "take it from config, not from another resource")
    if "fix" in context:
        return Problem(path, value, context["rule"], context["fix"])
    if kind == "literal_error":
        choices = re.findall(r"'([^']*)'", context["expected"])
        fix = suggest(str(value), choices) if choices else "pick one"
        return Problem(path, value, f"must be {context['expected']}", fix)
    if kind not in _WORDING:
        return Problem(path, value, details["msg"], "see the option reference")
    rule, fix = (text.format(**context) for text in _WORDING[kind])
    if kind == "string_type" and isinstance(value, Mapping | list | None):
        fix = "give one value"
    return Problem(path, NO_VALUE if kind == "missing" else value, rule, fix)


def _removable(problem: Problem) -> Path:
    """The smallest part of the input that can go, leaving the other paths as they were."""
    path = problem.path[:-1] if problem.rule == _WORDING["missing"][0] else problem.path
    while path and isinstance(path[-1], int):
        path = path[:-1]
    return path


def _without(given: Any, paths: set[Path]) -> Any:
    if not paths or not isinstance(given, Mapping | list | tuple):
        return given
    below: dict[str, set[Path]] = {}
    for step, *rest in paths:
        below.setdefault(fold(step), set()).add(tuple(rest))
    if not isinstance(given, Mapping):
        return [_without(item, below.get(fold(index), set())) for index, item in enumerate(given)]
    return {
        key: _without(value, below.get(fold(key), set()))
        for key, value in given.items()
        if () not in below.get(fold(key), ())
    }


def _size(given: object) -> int:
    if isinstance(given, Mapping):
        given = list(given.values())
    return 1 + sum(map(_size, given)) if isinstance(given, list | tuple) else 1
