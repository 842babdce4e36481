"""Pulumi as users type it, with real language hosts."""

import os
import subprocess

import pytest

from sandbox.processes import free_ports
from sandbox.programs import language_host


@pytest.fixture(scope="session")
def host_folders():
    """Installed before any sandbox hides the user's environment."""
    return [str(language_host(language)) for language in ("python", "yaml")]


@pytest.fixture
def pulumi(host_folders, sandbox):
    def run(folder, *arguments, fails=False, **variables):
        environment = {
            **os.environ,
            "PATH": os.pathsep.join([os.environ["PATH"], *host_folders]),
            # Some commands download missing plugins whatever they are told.
            "HTTPS_PROXY": f"http://127.0.0.1:{free_ports(1)[0]}",
            "PIP_NO_INDEX": "true",
            "PIP_REQUIRE_VIRTUALENV": "true",
            **variables,
        }
        command = ["pulumi", "--non-interactive", *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert bool(done.returncode) == fails, done.stdout + done.stderr
        return done.stdout

    return run
