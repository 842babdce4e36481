"""The time to Ready, against the floor that each cloud's own ordering sets.

The stand-ins spend a fixed share of the real clouds' creation times. The floor is the longest
chain of resources that the cloud itself makes wait for each other, written down here apart from
the dependencies that the components declare.
"""

import time
from collections.abc import Iterator

from pulumi import automation

from benchmarks.ratios import Ratio
from sandbox.api_server import ApiServer
from sandbox.engine import open_stack
from sandbox.environment import Sandbox

_TIME_SCALE = 0.2

_CHAINS = {
    "aws": (
        "aws:ec2/vpc:Vpc",
        "aws:ec2/subnet:Subnet",
        "aws:eks/cluster:Cluster",
        "aws:eks/addon:Addon",  # Nodes need the network plugin,
        "aws:eks/nodeGroup:NodeGroup",
        "aws:eks/addon:Addon",  # and CoreDNS needs nodes.
    ),
    "azure": (
        "azure-native:resources:ResourceGroup",
        "azure-native:network:VirtualNetwork",
        "azure-native:network:Subnet",
        "azure-native:authorization:RoleAssignment",
        "azure-native:containerservice:ManagedCluster",
        # A cluster takes one operation at a time, and the stack has two pools beside its first.
        "azure-native:containerservice:AgentPool",
        "azure-native:containerservice:AgentPool",
    ),
    "gcp": (
        "gcp:projects/service:Service",
        "gcp:compute/network:Network",
        "gcp:compute/subnetwork:Subnetwork",
        "gcp:container/cluster:Cluster",
        "gcp:container/nodePool:NodePool",
    ),
}


def measure() -> Iterator[Ratio]:
    with ApiServer() as api_server:
        for cloud, chain in _CHAINS.items():
            with Sandbox(api_server) as sandbox:
                stack = open_stack(sandbox.project, cloud)
                stack.preview()  # Pays for the imports, which would not shrink with the delays.
                sandbox.account.time_scale = _TIME_SCALE
                elapsed = _seconds_to_ready(stack)
                floor = sum(sandbox.account.model(token, {}).seconds for token in chain)
            name = f"{cloud}: time to Ready, to the cloud's own floor"
            yield Ratio(name, elapsed, floor * _TIME_SCALE, "s", 1.05)


def _seconds_to_ready(stack: automation.Stack) -> float:
    """From the start of the command until the engine has saved the cluster's last child."""
    moments = []

    def note(line: str) -> None:
        if "main-ready created" in line:
            moments.append(time.monotonic())

    start = time.monotonic()
    stack.up(on_output=note, color="never")
    return moments[0] - start
