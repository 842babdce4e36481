"""A wait as the engine sees it: a Stash that cannot be saved until a hook has passed."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any

import pulumi

from pulumi_clusters.errors import ClusterConfigError
from pulumi_clusters.hooks import hook, resolve
from pulumi_clusters.options.values import is_deferred
from pulumi_clusters.problems import NO_VALUE, Problem
from pulumi_clusters.readiness.args import WaitArgs
from pulumi_clusters.readiness.wait import Progress


def waiting_stash(
    name: str,
    trigger: Any,
    wait: Callable[[Mapping[str, Any]], Awaitable[None]],
    opts: pulumi.ResourceOptions,
) -> pulumi.Stash:
    """`wait` runs when `trigger` is new or has changed, and gets the one last recorded."""

    async def before_saving(args: pulumi.ResourceHookArgs) -> None:
        await wait(await resolve((args.old_inputs or {}).get("input", {})))

    waiting = hook(name, before_saving)
    binding = pulumi.ResourceHookBinding(before_create=[waiting], before_update=[waiting])
    return pulumi.Stash(name, opts.merge(pulumi.ResourceOptions(hooks=binding)), input=trigger)


def progress_of(component: pulumi.Resource) -> Progress:
    return lambda state: pulumi.log.info(state, component, ephemeral=True)


async def resolve_checks(settings: WaitArgs) -> tuple[WaitArgs, list[str]]:
    """The checks with their Outputs opened and validated, and the values that were secret."""
    active = settings.active_checks()
    checks = [{**c.to_plain(), "enabled": i in active} for i, c in enumerate(settings.checks)]
    opened = await resolve(checks)
    places = [(i, key) for i in active for key, value in checks[i].items() if is_deferred(value)]
    resolved, problems = WaitArgs.review(
        {"checks": opened, "timeout_seconds": settings.timeout_seconds}
    )
    # Read as "not set", a missing value would let any field pass.
    problems += [
        Problem(("checks", index, key), NO_VALUE, "resolved to nothing", "give it a value")
        for index, key in places
        if opened[index].get(key) is None
    ]
    if problems or resolved is None:
        raise ClusterConfigError(replace(problem, value=NO_VALUE) for problem in problems)
    return resolved, [
        getattr(resolved.checks[index], key)
        for index, key in places
        if await pulumi.Output.from_input(checks[index][key]).is_secret()
    ]
