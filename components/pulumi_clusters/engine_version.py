"""Refuse an engine that is too old."""

import pulumi
from pulumi.runtime.mocks import MockEngine
from pulumi.runtime.settings import get_engine

# Before it, replacing a cluster fails halfway, as `deleted_with` does not take the Kubernetes
# provider along. Older ones still let a failed hook pass, or have none.
_OLDEST_ENGINE = "3.260.0"


def require_engine() -> None:
    """Call it before anything is registered, or the SDK's own traceback would hide the error."""
    if isinstance(get_engine(), MockEngine):  # It has no version to ask for.
        return
    try:
        pulumi.require_pulumi_version(f">={_OLDEST_ENGINE}")
    except Exception as error:  # The SDK raises no narrower class.
        raise pulumi.RunError(
            f"pulumi-clusters needs Pulumi {_OLDEST_ENGINE} or later, to wait for a cluster and "
            f"to replace one safely; upgrade the Pulumi CLI ({error})"
        ) from None
