"""Engine hooks that cannot fail silently, and reading Outputs inside them."""

import itertools
from collections.abc import Awaitable, Callable
from typing import Any

import pulumi

# The engine wants unique hook names, and resources under different parents can share a name.
_serial = itertools.count(1)


def hook(
    name: str,
    action: Callable[[pulumi.ResourceHookArgs], Awaitable[None]],
    *,
    in_preview: bool = False,
) -> pulumi.ResourceHook:
    async def run(args: pulumi.ResourceHookArgs) -> None:
        try:
            await action(args)
        except Exception as error:
            # The engine takes an empty message for success, and a bare TimeoutError has one.
            raise pulumi.RunError(str(error) or type(error).__name__) from error

    options = pulumi.ResourceHookOptions(on_dry_run=in_preview)
    return pulumi.ResourceHook(f"{name}-{next(_serial)}", run, options)


def before_update(
    name: str, action: Callable[[pulumi.ResourceHookArgs], Awaitable[None]]
) -> pulumi.ResourceOptions:
    """Options that run `action` before an update in place, in a preview too."""
    binding = pulumi.ResourceHookBinding(before_update=[hook(name, action, in_preview=True)])
    return pulumi.ResourceOptions(hooks=binding)


async def resolve(value: Any) -> Any:
    """`value` with every Output in it opened, secret or not."""
    return await pulumi.Output.from_input(value).future()
