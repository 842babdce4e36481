"""The types of single options."""

import inspect
import ipaddress
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    Strict,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic.alias_generators import to_snake
from pydantic_core import PydanticCustomError

T = TypeVar("T")


@dataclass(frozen=True)
class Unresolved:
    """Stands for an Output that a preview does not know yet."""


def is_deferred(value: object) -> bool:
    """Whether a value arrives only later, as an Output does. Rules must pass over these."""
    pulumi = sys.modules.get("pulumi")  # No Output can exist until Pulumi is imported.
    is_output = pulumi is not None and isinstance(value, pulumi.Output)
    return is_output or isinstance(value, Unresolved) or inspect.isawaitable(value)


def known_items(values: object) -> list[str]:
    """The plain strings in an `InputList`."""
    items = values if isinstance(values, list | tuple) else ()
    return [item for item in items if isinstance(item, str)]


def refusal(rule: str, fix: str) -> PydanticCustomError:
    """What a validator of a single value raises."""
    return PydanticCustomError("refusal", "{rule}; {fix}", {"rule": rule, "fix": fix})


def matching(pattern: str, rule: str, fix: str) -> AfterValidator:
    """For `Annotated[str, matching(...)]`: the whole text must match."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise refusal(rule, fix)
        return text

    return AfterValidator(check)


def _pass_deferred(value: object, validate: ValidatorFunctionWrapHandler) -> Any:
    if inspect.iscoroutine(value):
        from pulumi import Output

        return Output.from_input(value)  # It is read several times, and a coroutine only once.
    return value if is_deferred(value) else validate(value)


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise refusal("must be a number, and true or false is not one", "write a number")
    return value


def _not_number(value: object) -> object:
    if isinstance(value, int | float) and not isinstance(value, bool):
        raise refusal("must be true or false, and a number is neither", "write one of the two")
    return value


def _quoted_version(value: object) -> object:
    if isinstance(value, int | float) and not isinstance(value, bool):
        raise refusal(
            "is a number, which is ambiguous (1.30 reads as 1.3)", 'quote it, as in "1.30"'
        )
    return value


def _network(text: str) -> str:
    try:
        network = ipaddress.IPv4Interface(text).network
    except ValueError:
        raise refusal("is not an IPv4 range", "write one such as 10.0.0.0/16") from None
    if text != str(network):
        raise refusal("must be a network address and its prefix length", f"write {network}")
    return text


def _day(value: object) -> str:
    # Pulumi hands over an unquoted YAML date with this time appended.
    text = str(value).removesuffix(" 00:00:00 +0000 UTC")
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise refusal("is not a date", "write it as YYYY-MM-DD") from None


def _count_or_percentage(value: object) -> str:
    text = f"{value:.15g}" if type(value) in (int, float) else value
    match = re.fullmatch(r"([0-9]{1,5}) ?(%?)", text) if isinstance(text, str) else None
    if not match or (match[2] and int(match[1]) > 100):
        raise refusal("must be a number of nodes or a percentage up to 100", 'write 2 or "25%"')
    return f"{int(match[1])}{match[2]}"


ACCEPTS_OUTPUT = WrapValidator(_pass_deferred)
"""Marks a type that also takes an Output."""

ANY_CASE = BeforeValidator(lambda given: to_snake(given) if isinstance(given, str) else given)
"""Reads a choice in a cloud's own spelling too, such as `ServicePrincipal` or `COS_CONTAINERD`."""

Text = Annotated[str, Strict(), Field(min_length=1)]
Flag = Annotated[bool, BeforeValidator(_not_number)]
Integer = Annotated[int, BeforeValidator(_not_boolean)]
Number = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_not_boolean)]
Count = Annotated[int, Field(ge=0), BeforeValidator(_not_boolean)]
Positive = Annotated[int, Field(ge=1), BeforeValidator(_not_boolean)]
Cidr = Annotated[str, AfterValidator(_network)]
Day = Annotated[str, BeforeValidator(_day)]
KubernetesVersion = Annotated[
    str,
    matching(
        r"1\.[1-9]\d(\.\d+(-[a-z]+\.\d+)?)?",
        "is not a Kubernetes version",
        'write one such as "1.35", with no leading v',
    ),
    BeforeValidator(_quoted_version),
]

if TYPE_CHECKING:
    from pulumi import Input as Input

    InputList: TypeAlias = Input[Sequence[Input[T]]]
    CountOrPercentage: TypeAlias = int | str
else:
    # pydantic cannot resolve `pulumi.Input`, and importing Pulumi would slow the command line.
    Input = Annotated[T, ACCEPTS_OUTPUT]
    InputList = Input[list[Input[T]]]
    CountOrPercentage = Annotated[str, BeforeValidator(_count_or_percentage)]
