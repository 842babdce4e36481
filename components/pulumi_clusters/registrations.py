"""Keep the cost of a program linear in the number of its resources."""

import asyncio
from contextlib import suppress

from pulumi.runtime import settings


def await_registrations_first() -> None:
    """When a program returns, the SDK awaits its calls to the engine, and then its Outputs.

    No call has begun by then, so it goes straight to the Outputs, and rescans them all each time
    one resolves. One pending entry makes it wait for the calls, which leaves few Outputs.
    """
    with suppress(AttributeError):  # The list is the SDK's own, and only speed depends on it.
        settings.SETTINGS.rpc_manager.rpcs.append(asyncio.ensure_future(asyncio.sleep(0)))
