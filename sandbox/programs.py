"""Install the programs that the sandbox and the tests run: once, at pinned versions."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path
from typing import Literal

from filelock import FileLock

from pulumi_clusters.names import digest

PULUMI_VERSION = (3, 277, 0)
_GO_VERSION = (1, 26, 6)
_KUBERNETES = ("kubernetes-server==1.34.3", "kubernetes-client==1.34.3", "etcd==3.4.16")
_KUBERNETES_PROVIDER = "github.com/pulumi/pulumi-kubernetes/provider/v4"
_KUBERNETES_PROVIDER_VERSION = "v4.0.0-20260115033456-f47bc2d6f199"
_PYTHON_HOST = "pulumi-sdk-python==3.125.0"
_YAML_HOST = ("github.com/pulumi/pulumi-yaml/cmd/pulumi-language-yaml", "v1.36.0")

# Read now, since the sandbox later hides the user's environment from what it runs.
_USER_ENVIRONMENT = dict(os.environ)
CACHE = Path(
    os.environ.get("PULUMI_CLUSTERS_CACHE")
    or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "pulumi-clusters")
)


def kubernetes_bin() -> Path:
    """The folder with kube-apiserver, etcd and kubectl."""
    return conda_environment("kubernetes", _KUBERNETES) / "bin"


def pulumi_bin() -> Path:
    """The folder with the Pulumi CLI: the user's if it is new enough, else one built here."""
    if found := _on_path("pulumi", PULUMI_VERSION):
        return found.parent
    version = "v" + ".".join(map(str, PULUMI_VERSION))
    package = "github.com/pulumi/pulumi/pkg/v3/cmd/pulumi"
    stamp = f"-X github.com/pulumi/pulumi/sdk/v3/go/common/version.Version={version}"
    return _go_program("pulumi", package, version, "5 to 10 minutes", stamp)


def language_host(language: Literal["python", "yaml"]) -> Path:
    """The folder with a language's host: that of an official install, else one from here."""
    name = f"pulumi-language-{language}"
    beside_cli = pulumi_bin()
    if (beside_cli / name).exists():
        return beside_cli
    if language == "python":  # It has no Go module. The old CLI that it asks for is not needed.
        return conda_environment(name, [_PYTHON_HOST], alone=True) / "bin"
    return _go_program(name, *_YAML_HOST, "a few minutes")


def real_kubernetes_provider() -> Path:
    """Pulumi's own provider, for the opt-in tests. It does not build beside the CLI's packages."""
    name = "pulumi-resource-kubernetes"

    def build(folder: Path) -> None:
        shutil.copy(Path(__file__).with_name("kubernetes_main") / "main.go", folder)
        _go(folder, "mod", "init", name)
        _go(folder, "get", f"{_KUBERNETES_PROVIDER}/pkg/provider@{_KUBERNETES_PROVIDER_VERSION}")
        _go_build(folder, ".", name, f"-X main.version={metadata.version('pulumi-kubernetes')}")

    announcement = "Building Pulumi's Kubernetes provider (about 10 minutes)"
    return install_once(f"{name}-{_KUBERNETES_PROVIDER_VERSION}", announcement, build) / name


def conda_environment(name: str, specs: Sequence[str], *, alone: bool = False) -> Path:
    """`alone` leaves out what the packages depend on."""

    def build(folder: Path) -> None:
        from rattler import VirtualPackage, install, solve

        async def fetch() -> None:
            records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
            if alone:
                wanted = {spec.partition("==")[0] for spec in specs}
                records = [record for record in records if record.name.normalized in wanted]
            await install(records, folder, cache_dir=CACHE / "downloads", show_progress=False)

        asyncio.run(fetch())

    return install_once(f"{name}-{digest(*specs)}", f"Installing {', '.join(specs)}", build)


def install_once(name: str, announcement: str, build: Callable[[Path], None]) -> Path:
    """Safe beside another process that wants the same, and after an interrupted attempt."""
    folder = CACHE / name
    CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(CACHE / f"{name}.lock"):
        if not (folder / ".complete").exists():
            print(f"{announcement}, once, in {folder}", file=sys.stderr, flush=True)
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            build(folder)
            (folder / ".complete").touch()
    return folder


def _go_program(name: str, package: str, version: str, cost: str, link_flags: str = "") -> Path:
    def build(folder: Path) -> None:
        # Pulumi's modules have `replace` lines, so `go install` refuses them.
        _go(folder, "mod", "init", name)
        _go(folder, "get", "-tool", f"{package}@{version}")
        _go_build(folder, package, f"bin/{name}", link_flags)

    return install_once(f"{name}-{version}", f"Building {name} {version} ({cost})", build) / "bin"


def _go(folder: Path, *args: str) -> None:
    program = _on_path("go", _GO_VERSION) or conda_environment("go", ["go-nocgo 1.26.*"]) / "bin/go"
    environment = {**_USER_ENVIRONMENT, "CGO_ENABLED": "0", "GOTOOLCHAIN": "auto", "GOWORK": "off"}
    result = subprocess.run(
        [program, *args], cwd=folder, env=environment, capture_output=True, text=True
    )
    if result.returncode:
        raise SystemExit(f"go {args[0]} failed in {folder}:\n{result.stderr[-4000:]}")


def _go_build(folder: Path, package: str, output: str, link_flags: str = "") -> None:
    flags = ["-gcflags", "all=-dwarf=false", "-ldflags", f"-s -w {link_flags}"]
    _go(folder, "build", *flags, "-o", output, package)


def _on_path(program: str, oldest: tuple[int, ...]) -> Path | None:
    found = shutil.which(program, path=_USER_ENVIRONMENT.get("PATH"))
    if found is None:
        return None
    environment = {**_USER_ENVIRONMENT, "PULUMI_SKIP_UPDATE_CHECK": "true"}
    output = subprocess.run([found, "version"], env=environment, capture_output=True, text=True)
    match = re.search(r"(\d+)\.(\d+)\.(\d+)", output.stdout)
    return Path(found).resolve() if match and tuple(map(int, match.groups())) >= oldest else None
