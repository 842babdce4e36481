"""Install the package as a user would: outside the checkout, with one cloud's extra.

All is installed offline, from what setting up the project left in uv's cache.
"""

import json
import shutil
import subprocess
import sys
import zipfile

import pytest
from uv import find_uv_bin

from pulumi_clusters.clouds import CLOUDS
from sandbox.environment import REPOSITORY
from tests.support.clouds import CONTROL_PLANE
from tests.support.deployment import stack_file

RUN_EXAMPLE = """
import json, runpy, sys
import pulumi
import pulumi_clusters
from pulumi_clusters.testing import CloudMocks

mocks = CloudMocks()
pulumi.runtime.set_mocks(mocks, project="clusters")
pulumi.runtime.set_all_config(json.load(sys.stdin))

@pulumi.runtime.test
def example():
    runpy.run_path("stacks", run_name="__main__")

example()
errors = {}
for name in ("EksCluster", "AksCluster", "GkeCluster"):
    try:
        getattr(pulumi_clusters, name)
    except ImportError as error:
        errors[name] = str(error)
tokens = [resource.typ for resource in mocks.resources]
print(json.dumps({"file": pulumi_clusters.__file__, "tokens": tokens, "errors": errors}))
"""


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def uv(*arguments):
    return run(find_uv_bin(), "--offline", *arguments)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the work tree, so that uncommitted changes count."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(REPOSITORY / name, folder)
    skipped = shutil.ignore_patterns("__pycache__", "venv")
    shutil.copytree(REPOSITORY / "components", folder / "components", ignore=skipped)
    settings = ("user.name=test", "user.email=test@example.com", "commit.gpgsign=false")
    git = ("git", "-C", folder, *(word for setting in settings for word in ("-c", setting)))
    run(*git, "init")
    run(*git, "add", ".")
    run(*git, "commit", "--no-verify", "--message", "Test")
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", "--python", sys.executable, "--wheel", "--out-dir", folder, source)
    (file,) = folder.glob("*.whl")
    return file


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    """Of one environment, so that what the clouds share is compiled once."""
    folder = tmp_path_factory.mktemp("venv")
    uv("venv", "--python", sys.executable, folder)
    yield folder / "bin"
    shutil.rmtree(folder)  # Hundreds of megabytes, where uv cannot link to its cache.


def test_the_wheel_holds_one_typed_package_and_its_licence(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.partition("/")[0] for name in names if ".dist-info" not in name} == {
        "pulumi_clusters"
    }
    assert "pulumi_clusters/py.typed" in names
    # Without it, Pulumi takes the package for a provider's SDK and tries to download a plugin.
    marker = json.loads(zipfile.ZipFile(wheel).read("pulumi_clusters/pulumi-plugin.json"))
    assert marker == {"resource": False}
    assert any(name.endswith("licenses/LICENSE") for name in names)


@pytest.mark.parametrize(
    ("cloud", "origin"), [("aws", "wheel"), ("azure", "git"), ("gcp", "wheel")]
)
def test_one_extra_is_enough_to_run_its_example(cloud, origin, source, wheel, programs, tmp_path):
    address = wheel.as_uri() if origin == "wheel" else f"git+{source.as_uri()}"
    target = ("--python", programs / "python", "--constraint", REPOSITORY / "constraints.txt")
    uv("pip", "install", "--exact", *target, f"pulumi-clusters[{cloud}] @ {address}")
    shutil.copytree(REPOSITORY / "stacks", tmp_path / "stacks")

    config = {
        key: value if isinstance(value, str) else json.dumps(value)
        for key, value in stack_file(cloud).items()
    }
    python = (programs / "python", "-I", "-c", RUN_EXAMPLE)
    result = json.loads(run(*python, input=json.dumps(config), cwd=tmp_path).stdout)

    assert result["file"].startswith(str(programs.parent))
    assert {CONTROL_PLANE[cloud], "kubernetes:apps/v1:Deployment"} <= set(result["tokens"])
    assert result["errors"] == {
        other.component: f"{other.component} needs {other.sdk}, which is not installed; "
        f"run: pip install 'pulumi-clusters[{name}]'"
        for name, other in CLOUDS.items()
        if name != cloud
    }
    run(programs / "pulumi-clusters", "check", tmp_path / f"stacks/Pulumi.{cloud}.yaml")


@pytest.mark.parametrize("cloud", CLOUDS.values(), ids=CLOUDS)
def test_importing_one_cloud_loads_no_other_sdk_and_nothing_generated(cloud):
    program = f"import sys; from pulumi_clusters import {cloud.component}; print(*sys.modules)"
    loaded = set(run(sys.executable, "-c", program).stdout.split())
    assert loaded & {other.sdk for other in CLOUDS.values()} == {cloud.sdk}
    assert not [name for name in loaded if name.endswith(".dicts") or name == "kubernetes"]


def test_the_plugins_requirements_bring_every_cloud(tmp_path):
    uv("venv", "--python", sys.executable, tmp_path)
    install = ("pip", "install", "--dry-run", "--python", tmp_path, "-r", "requirements.txt")
    planned = uv("--directory", REPOSITORY / "components", *install).stderr
    for distribution in ("pulumi_clusters", *(cloud.sdk for cloud in CLOUDS.values())):
        assert f"+ {distribution.replace('_', '-')}" in planned
