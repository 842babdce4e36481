"""A sandbox: a copy of the project, with a state backend and clouds of its own."""

import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self
from unittest import mock

import grpc

from pulumi_clusters.testing.account import Account
from sandbox.api_server import ApiServer
from sandbox.control_planes import LiveControlPlanes
from sandbox.processes import scratch_folder
from sandbox.programs import kubernetes_bin, pulumi_bin
from sandbox.stand_ins import StandIns

REPOSITORY = Path(__file__).resolve().parent.parent

# All else is dropped, so that nothing sees the user's backend, kubeconfig or credentials.
_KEPT_VARIABLES = ("COLORTERM", "LANG", "LC_ALL", "TERM", "TMPDIR", "TZ", "USER")
_open_channel = grpc.insecure_channel


def _open_unshared_channel(
    target: str, options: Sequence[tuple[str, Any]] = (), **settings: Any
) -> grpc.Channel:
    """gRPC shares connections by address, so an engine on a past one's port would seem dead."""
    return _open_channel(target, [*options, ("grpc.use_local_subchannel_pool", 1)], **settings)


class Sandbox(ExitStack):
    """While entered, this process's environment is the sandbox's.

    It has to be: the Automation API runs programs in this process, and hands the environment on.
    """

    def __init__(self, api_server: ApiServer, boot_seconds: float = 0.05) -> None:
        super().__init__()
        self.api_server = api_server
        self.control_planes = LiveControlPlanes(api_server, boot_seconds)
        self.account = Account(self.control_planes)
        self._programs = [pulumi_bin(), kubernetes_bin()]

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self.folder = stack.enter_context(scratch_folder())
            self.bin = self.folder / "bin"
            self.project = self.folder / "project"
            self.kubeconfig = self.folder / "kubeconfig"
            for name in ("bin", "home", "project", "state"):
                (self.folder / name).mkdir()
            self._copy_project()
            stack.callback(self.control_planes.close_all)
            stack.callback(StandIns(self.bin, self.account, self.api_server).close)
            stack.enter_context(mock.patch.dict(os.environ, self._environment(), clear=True))
            stack.enter_context(mock.patch("grpc.insecure_channel", _open_unshared_channel))
            self.push(stack.pop_all())
        return self

    def _copy_project(self) -> None:
        """The engine writes into stack files, so it gets copies."""
        shutil.copy(REPOSITORY / "Pulumi.yaml", self.project)
        shutil.copytree(REPOSITORY / "stacks", self.project / "stacks")
        (self.project / ".venv").symlink_to(sys.prefix)

    def _environment(self) -> dict[str, str]:
        path = [self.bin, *self._programs, os.environ.get("PATH", os.defpath)]
        return {
            **{name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ},
            "PATH": os.pathsep.join(map(str, path)),
            "HOME": str(self.folder / "home"),
            "KUBECONFIG": str(self.kubeconfig),
            "PULUMI_HOME": str(self.folder / "home/.pulumi"),
            "PULUMI_BACKEND_URL": (self.folder / "state").as_uri(),
            "PULUMI_CONFIG_PASSPHRASE": "sandbox",
            "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
            "PULUMI_IGNORE_AMBIENT_PLUGINS": "false",
            "PULUMI_SKIP_CHECKPOINTS": "true",
            "PULUMI_SKIP_UPDATE_CHECK": "true",
        }
