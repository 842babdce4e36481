"""`pulumi package add`, and then the manual's YAML program."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml
from uv import find_uv_bin

from sandbox.environment import REPOSITORY
from tests.support.docs import examples


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """As pip leaves it, since an older host cannot see into an editable install."""
    folder = tmp_path_factory.mktemp("installed")
    install = ["--offline", "pip", "install", "--no-deps", "--python", sys.executable]
    subprocess.run([find_uv_bin(), *install, "--target", folder, REPOSITORY], check=True)
    return folder


def install_stand_ins(sandbox):
    """Where Pulumi would download the providers to."""
    for script in sandbox.bin.glob("pulumi-resource-*"):
        name = script.name.removeprefix("pulumi-resource-")
        release = f"resource-{name}-v{version(f'pulumi-{name}')}"
        folder = Path(os.environ["PULUMI_HOME"], "plugins", release)
        folder.mkdir(parents=True)
        script.rename(folder / script.name)


def test_the_manuals_yaml_program_deploys(installed, sandbox, pulumi):
    plugin, project = sandbox.folder / "components", sandbox.folder / "consumer"
    skipped = shutil.ignore_patterns("venv", "pulumi_clusters")
    shutil.copytree(REPOSITORY / "components", plugin, ignore=skipped)
    # Pulumi runs pip for the plugin, which must find all that it needs already installed.
    (plugin / "requirements.txt").write_text("pulumi-clusters[all]\n")
    packages = {"PYTHONPATH": os.pathsep.join([str(installed), sysconfig.get_path("purelib")])}
    install_stand_ins(sandbox)

    (example,) = (each for each in examples("yaml") if "runtime: yaml" in each.code)
    program = yaml.safe_load(example.code)
    program["outputs"] |= {"nodes": "${prod.nodeGroups.general.max}", "ready": "${gate.ready}"}
    project.mkdir()
    (project / "Pulumi.yaml").write_text(yaml.safe_dump(program))

    pulumi(project, "package", "add", plugin, **packages)
    pulumi(project, "stack", "init", "dev")
    pulumi(project, "up", "--yes", "--skip-preview", "--config=aws:region=us-east-1", **packages)
    outputs = json.loads(pulumi(project, "stack", "output", "--json"))
    assert outputs == {"kubeconfig": "[secret]", "nodes": 3, "ready": True}
    state = json.loads(pulumi(project, "stack", "export"))["deployment"]["resources"]
    (autoscaler,) = (each for each in state if each["urn"].endswith("::web-autoscaler"))
    assert "::cluster::" in autoscaler["provider"]
    assert (plugin / "venv").is_dir()
