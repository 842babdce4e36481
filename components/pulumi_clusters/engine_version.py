"""Refuse an engine that would skip a wait."""

import pulumi
from pulumi.runtime.mocks import MockEngine
from pulumi.runtime.settings import get_engine

# It has Stash, and from it on every hook that fails also fails the deployment.
_OLDEST_ENGINE = "3.238.0"


def require_engine() -> None:
    """Call it before anything is registered, or the SDK's own traceback would hide the error."""
    if isinstance(get_engine(), MockEngine):  # It has no version to ask for.
        return
    try:
        pulumi.require_pulumi_version(f">={_OLDEST_ENGINE}")
    except Exception as error:  # The SDK raises no narrower class.
        raise pulumi.RunError(
            f"pulumi-clusters needs Pulumi {_OLDEST_ENGINE} or later, or it could not wait for "
            f"the cluster; upgrade the Pulumi CLI ({error})"
        ) from None
