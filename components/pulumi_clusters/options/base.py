"""The base class of every block of options."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, model_validator

from pulumi_clusters.options.keys import canonical_keys
from pulumi_clusters.options.limits import check_key_count, within_limit
from pulumi_clusters.options.shape import read_shape
from pulumi_clusters.problems import Path, Problem


class Options(BaseModel):
    """A block of options. Fields declare its shape; `problems` holds the rules across fields."""

    # Models are built on first use, so a program pays only for its own cloud.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    unsupported: ClassVar[Mapping[str, str]] = {}
    """Options of other clouds that this block lacks, each with what to use instead."""

    if not TYPE_CHECKING:  # Type checkers derive a typed constructor from the fields.

        def __init__(self, /, **options):
            self.__setstate__(self.parse(options).__getstate__())

        # Keeps pydantic from calling the constructor for nested blocks, which would lose paths.
        __init__.__pydantic_base_init__ = True

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        check_key_count(given)
        fields = cls.model_fields
        block = canonical_keys(given, fields, cls.unsupported)
        return {name: within_limit(value, fields.get(name)) for name, value in block.items()}

    def problems(self) -> Iterator[Problem]:
        """The rules that this block breaks, with paths that start at this block."""
        return iter(())

    @classmethod
    def review(cls, given: object) -> tuple[Self | None, list[Problem]]:
        """Every error and warning in `given`, and the options too if there is no error."""
        options, values, problems, left_out = read_shape(cls, given)
        # A rule about something that had to be left out would only mislead.
        problems += [
            problem
            for problem in _broken_rules(values if options is None else options)
            if not any(_overlap(problem.path, path) for path in left_out)
        ]
        return (options if all(problem.is_warning for problem in problems) else None), problems

    @classmethod
    def parse(cls, given: object) -> Self:
        """Read a dict or an instance, or raise `ClusterConfigError` with every problem."""
        options, problems = cls.review(given)
        if options is None:
            from pulumi_clusters.errors import ClusterConfigError  # It imports Pulumi.

            raise ClusterConfigError(problem for problem in problems if not problem.is_warning)
        return options

    def all_problems(self) -> Iterator[Problem]:
        """The errors and warnings of this block and of every block inside it."""
        return _broken_rules(self)

    def is_set(self, option: str) -> bool:
        """Whether the user gave this option, even if at its default."""
        return option in self.model_fields_set

    def to_plain(self) -> dict[str, Any]:
        """The options that differ from their defaults, as dicts and lists. Outputs stay."""
        defaults = _plain_defaults(type(self))
        return {name: plain for name, value in self if (plain := to_plain(value)) != defaults[name]}


@cache
def _plain_defaults(block: type[Options]) -> dict[str, Any]:
    fields = block.model_fields.items()
    return {name: to_plain(field.get_default(call_default_factory=True)) for name, field in fields}


def to_plain(value: Any) -> Any:
    if isinstance(value, Options):
        return value.to_plain()
    if isinstance(value, Mapping):
        return {key: to_plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_plain(item) for item in value]
    return value


def _broken_rules(value: object) -> Iterator[Problem]:
    for path, block in _blocks(value, ()):
        for problem in block.problems():
            yield problem.under(*path)


def _blocks(value: object, path: Path) -> Iterator[tuple[Path, Options]]:
    if isinstance(value, Options):
        yield path, value
        value = dict(value)
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _blocks(item, (*path, key))
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _blocks(item, (*path, index))


def _overlap(one: Path, other: Path) -> bool:
    return one[: len(other)] == other[: len(one)]
