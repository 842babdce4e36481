"""The commands that users type."""

import json
import os
from functools import partial

import pytest

from sandbox.programs import conda_environment
from tests.support.stack_text import READINGS, listing

GATE = """
from pulumi_clusters import ReadinessGate

ReadinessGate("gate", {"kubeconfig": "never read"})
"""


@pytest.fixture(scope="session")
def old_install():
    packages = ["pulumi-core==3.125.0", "pulumi-sdk-python==3.125.0"]
    return conda_environment("old-pulumi", packages, alone=True) / "bin"


def test_pulumi_reads_yaml_as_check_is_tested_to(sandbox, pulumi):
    (sandbox.project / "stacks/Pulumi.yaml-test.yaml").write_text(listing(READINGS))
    pulumi(sandbox.project, "stack", "init", "yaml-test")
    values = json.loads(pulumi(sandbox.project, "config", "get", "test:values"))
    assert dict(zip(READINGS, values, strict=True)) == READINGS


def test_pulumi_up_deploys_the_project(sandbox, pulumi):
    pulumi(sandbox.project, "stack", "init", "aws")
    assert "node groups: 3 Ready" in pulumi(sandbox.project, "up", "--yes")
    assert pulumi(sandbox.project, "stack", "output", "ready").strip() == "true"


def test_an_engine_with_no_hooks_is_told_to_upgrade(sandbox, pulumi, old_install):
    old = partial(pulumi, sandbox.project, PATH=f"{old_install}{os.pathsep}{os.environ['PATH']}")
    old("stack", "init", "gcp")
    for is_gate in (False, True):
        if is_gate:
            (sandbox.project / "stacks/__main__.py").write_text(GATE)
        text = old("up", "--yes", "--skip-preview", fails=True)
        assert "pulumi-clusters needs Pulumi 3.260.0 or later" in text
        assert "Traceback" not in text
        assert "clusters:index:" not in text
