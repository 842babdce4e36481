"""The sandbox as its users run it."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import grpc
import psutil
import pytest

from sandbox.environment import REPOSITORY
from sandbox.processes import free_ports

SESSION = """
env
sed -i.old 's/^\\( *count:\\) .*/\\1 6/' stacks/Pulumi.gcp.yaml
sandbox up
echo nodes=$(kubectl get nodes -l pulumi-clusters.io/node-group=general | grep -c ' Ready')
"""


def start(folder, *args):
    environment = {**os.environ, "TMPDIR": str(folder), "SHELL": "/bin/sh"}
    environment |= {"AWS_SECRET_ACCESS_KEY": "mine", "PULUMI_BACKEND_URL": "file:///mine"}
    return subprocess.Popen(
        [sys.executable, "-m", "sandbox", *args],
        cwd=REPOSITORY,
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def processes_in_mid_update(sandbox):
    assert any("main-cluster" in line for line in sandbox.stdout)
    started = psutil.Process(sandbox.pid).children(recursive=True)
    assert {"etcd", "kube-apiserver", "pulumi"} <= {process.name() for process in started}
    return started


def survivors(processes):
    def runs(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 60
    while any(map(runs, processes)) and time.monotonic() < deadline:
        time.sleep(0.1)
    return list(filter(runs, processes))


def test_sandboxes_run_side_by_side_and_leave_nothing_however_they_end(tmp_path_factory):
    folder = tmp_path_factory.mktemp("s")  # Short, as a socket's path is limited.
    with (
        start(folder, "shell", "--stack=gcp") as shell,
        start(folder, "demo", "--stack=gcp") as killed,
    ):
        started = processes_in_mid_update(killed)
        killed.kill()
        output = shell.communicate(SESSION)[0]
    assert shell.returncode == 0, output
    assert "nodes=6" in output
    assert "mine" not in output

    with start(folder, "demo", "--stack=gcp") as interrupted:
        started += processes_in_mid_update(interrupted)
        os.killpg(interrupted.pid, signal.SIGINT)
        assert "Traceback" not in interrupted.communicate()[0]
    assert interrupted.returncode == 130
    assert survivors(started) == []
    assert list(folder.glob("clusters-*")) == []


@pytest.mark.usefixtures("sandbox")
def test_an_engine_is_reached_on_the_port_where_an_earlier_one_died():
    address = f"127.0.0.1:{free_ports(1)[0]}"

    def status_of(channel):
        with pytest.raises(grpc.RpcError) as answer:
            channel.unary_unary("/engine/log")(b"")
        return answer.value.code()

    with grpc.insecure_channel(address) as earlier, ThreadPoolExecutor(1) as threads:
        assert status_of(earlier) == grpc.StatusCode.UNAVAILABLE
        server = grpc.server(threads)
        server.add_insecure_port(address)
        server.start()
        with grpc.insecure_channel(address) as later:
            assert status_of(later) == grpc.StatusCode.UNIMPLEMENTED
        server.stop(None).wait()
