"""What a component adds to a preview, over a plain program that registers the same resources.

Each program runs in a fresh process under the real engine, and reports that process's own use.
"""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import yaml

from benchmarks.ratios import Ratio
from pulumi_clusters.clouds import CLOUDS
from sandbox.api_server import ApiServer
from sandbox.environment import REPOSITORY, Sandbox

_ROUNDS = 7


def measure() -> Iterator[Ratio]:
    with ApiServer() as api_server:
        for cloud in CLOUDS:
            with Sandbox(api_server) as sandbox:
                yield from _measure_cloud(sandbox.project, cloud)


def _measure_cloud(project: Path, cloud: str) -> Iterator[Ratio]:
    _run(project, cloud, "record")
    # In turn, so that a change in the machine's load falls on both alike.
    modes = ("component", "plain")
    pairs = [[_run(project, cloud, mode) for mode in modes] for _ in range(_ROUNDS)]
    ours, plain = map(_least, zip(*pairs, strict=True))
    yield Ratio(f"{cloud}: preview CPU time, to a plain program", ours[0], plain[0], "s", 1.2)
    yield Ratio(f"{cloud}: preview peak memory, to a plain program", ours[1], plain[1], "MB", 1.2)

    runs: dict[int, list[Any]] = {10: [], 55: [], 100: []}
    for _ in range(_ROUNDS):
        for groups, results in runs.items():
            _set_group_count(project, cloud, groups)
            results.append(_run(project, cloud, "component"))
    cpu = {groups: _least(results)[0] for groups, results in runs.items()}
    name = f"{cloud}: CPU time for 100 groups, to a line through 10 and 55"
    yield Ratio(name, cpu[100], 2 * cpu[55] - cpu[10], "s", 1.2)


def _least(runs: Sequence[Any]) -> tuple[float, float]:
    """A shared machine only ever adds to a run's cost."""
    return min(run["cpu"] for run in runs), min(run["memory"] for run in runs)


def _run(project: Path, cloud: str, mode: str) -> Any:
    command = [sys.executable, "-m", "benchmarks.preview_program", str(project), cloud, mode]
    return json.loads(subprocess.check_output(command, cwd=REPOSITORY))


def _set_group_count(project: Path, cloud: str, count: int) -> None:
    file = project / f"stacks/Pulumi.{cloud}.yaml"
    stack = yaml.safe_load(file.read_text())
    groups = {f"g{n}": {"count": 3, "labels": {"team": f"t{n}"}} for n in range(count - 1)}
    stack["config"]["clusters:cluster"] = {
        "version": "1.35",
        "node_groups": {"general": {"count": 3}, **groups},
        # The default range on AKS holds only 256 nodes.
        "network": {"pod_cidr": "10.128.0.0/14"} if cloud == "azure" else {},
    }
    file.write_text(yaml.safe_dump(stack))
