import gc

import pytest

from sandbox.api_server import ApiServer
from sandbox.environment import Sandbox
from tests.support.speed import without_bookkeeping

# By default a quarter of the time goes on walking the SDKs' classes for garbage.
gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def _quick_sdk():
    with without_bookkeeping():
        yield


@pytest.fixture(scope="session")
def api_server():
    """One for each test process, so a test removes the objects that it adds."""
    with ApiServer() as server:
        yield server


@pytest.fixture
def sandbox(api_server):
    with Sandbox(api_server) as box:
        yield box


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="run the model test's long form")
    parser.addoption(
        "--real-provider",
        action="store_true",
        help="use Pulumi's real Kubernetes provider where a test can (a long build, once)",
    )
