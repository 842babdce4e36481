"""Skip bookkeeping in Pulumi's SDK that no test looks at, and that takes much of a run's time."""

from contextlib import contextmanager
from unittest import mock

from pulumi.runtime.proto.source_pb2 import StackTrace


@contextmanager
def without_bookkeeping():
    with (
        mock.patch("pulumi.log.debug", _ignore),
        mock.patch("pulumi.runtime.resource._get_stack_trace", StackTrace),
    ):
        yield


def _ignore(*args, **kwargs):
    """Unlike a mock, it keeps no record of its calls."""
