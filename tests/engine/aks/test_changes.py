"""What has gone wrong for people who change AKS clusters, on the real engine."""

import asyncio
from copy import deepcopy
from unittest import mock

from pulumi_clusters.testing.azure import MODEL
from pulumi_clusters.testing.azure.identity import OBJECT_IDS, RoleAssignment
from pulumi_clusters.testing.azure.network import CLUSTER
from tests.scenarios.azure import BASES
from tests.support.deployment import Deployment

GROUPS = BASES["standard"]["node_groups"]
SCALED_VMS = {"kind": "virtual_machines", "autoscaling": {"min": 1, "max": 5}}


class Aks(Deployment):
    """A deployed stack, and what Azure has seen of it."""

    def __init__(self, sandbox, **options):
        defaults = {"version": "1.35", "node_groups": GROUPS, "readiness": {"timeout_seconds": 120}}
        super().__init__(sandbox, "azure", deepcopy(defaults | options))
        self.account, self.groups = sandbox.account, self.cluster["node_groups"]
        self.up()

    def up(self, **options):
        self.account.fleet.events.clear()
        self.account.calls.clear()
        return super().up(**options)

    @property
    def live(self):
        (cluster,) = self.account.find(CLUSTER)
        return cluster

    def pool(self, group):
        (key,) = (key for key in self.account.fleet.pools if key[1][:-4] == group)
        return key

    @property
    def events(self):
        return [(event.kind, event.group[:-4]) for event in self.account.fleet.events]

    @property
    def pool_versions(self):
        pools = self.live.live["agentPoolProfiles"]
        return {pool["name"][:-4]: pool["currentOrchestratorVersion"] for pool in pools}


def test_an_upgrade_moves_every_pool_after_the_control_plane_and_resumes(sandbox):
    held = {"count": 1, "version": "1.35"}
    aks = Aks(sandbox, node_groups=GROUPS | {"held": held, "vms": SCALED_VMS})

    aks.cluster["version"] = "1.36"
    aks.account.failures.append(("update", "azure-native:containerservice:AgentPool"))
    run = aks.up(fails=True)
    assert "held is pinned, and stays at 1.35" in run.text
    assert aks.account.calls[0].token == CLUSTER
    assert aks.events == [("rolled", "system")]
    first = aks.state()["main-group-system"]["urn"]

    aks.up()
    assert aks.events == [("rolled", "batch"), ("rolled", "general"), ("rolled", "vms")]
    assert first in aks.state()["main-group-batch"]["dependencies"]
    moved = dict.fromkeys(("system", "batch", "general", "vms"), "1.36.2")
    assert aks.pool_versions == moved | {"held": "1.35.2"}


def test_the_first_pool_is_upgraded_even_if_its_creation_was_never_recorded(sandbox):
    aks = Aks(sandbox, node_groups={"system": GROUPS["system"]})
    state = aks.export_state()
    stop = next(i for i, each in enumerate(state["resources"]) if "first-group" in each["urn"])
    aks.import_state(state | {"resources": state["resources"][:stop]})
    known = {each.get("id") for each in state["resources"][:stop]}
    for token in (RoleAssignment.token, "azure-native:resources:Deployment"):
        for record in aks.account.find(token):
            if record.id not in known:
                del aks.account.records[token, record.id]

    aks.cluster["version"] = "1.36"
    aks.up()
    assert aks.pool_versions == {"system": "1.36.2"}


def test_a_long_line_of_pools_does_not_make_the_sdk_rescan_their_outputs(sandbox):
    groups = {"general": {}, **{f"group{number}": {} for number in range(8)}}
    stack = Deployment(sandbox, "azure", {"version": "1.35", "node_groups": groups})
    with mock.patch("asyncio.wait", wraps=asyncio.wait) as wait:
        stack.preview()
    assert sum(len(call.args[0]) for call in wait.call_args_list) < 1000


def test_a_refresh_leaves_no_stale_pool_or_count_to_be_sent(sandbox):
    system = {"mode": "system", "autoscaling": {"min": 2, "max": 6}}
    aks = Aks(sandbox, node_groups=GROUPS | {"system": system, "vms": SCALED_VMS})
    autoscaled, fleet = ("system", "batch", "vms"), aks.account.fleet
    for group in autoscaled:
        fleet.resize(*aks.pool(group), 5)
    aks.refresh()
    assert len(aks.state()["main-cluster"]["inputs"]["agentPoolProfiles"]) == 4
    for group in autoscaled:
        fleet.resize(*aks.pool(group), 2)

    del aks.groups["general"]
    aks.up()
    assert aks.events == [("deleted", "general")]

    aks.cluster.update({"client_certificate": True, "tags": {"env": "prod"}})
    preview = aks.preview()
    assert preview.steps.keys() == {"update"}
    assert preview.steps["update"].isdisjoint({"main-provider", "main-nodes", "main-subnet-grant"})
    aks.up()
    assert aks.events == []
    assert [fleet.size(*aks.pool(group)) for group in autoscaled] == [2, 2, 2]
    assert aks.outputs()["client_key"] not in aks.state_file.read_text()


def test_pools_change_in_place_or_through_a_successor(sandbox):
    aks = Aks(sandbox, node_groups=GROUPS | {"vms": SCALED_VMS})

    aks.groups["batch"]["autoscaling"]["max"] = 21
    aks.groups["general"] = {"autoscaling": {"min": 0, "max": 3}}
    aks.groups["system"] |= {"count": 3, "labels": {"tier": "core"}}
    aks.groups["added"] = {"count": 1}
    run = aks.up()
    assert aks.events == [("resized", "system"), ("created", "added")]
    assert not any("main-group-vms" in names for names in run.steps.values())

    aks.groups["general"] = {"count": 2, "disk_type": "ephemeral"}
    aks.groups["vms"] = {"kind": "virtual_machines", "count": 1}
    aks.up()
    assert aks.events[:2] == [("created", "general"), ("created", "vms")]
    assert aks.events[2:] == [("deleted", "vms"), ("deleted", "general")]

    aks.groups["system"]["machine_type"] = "Standard_D8ds_v5"
    assert "add a system group with the new settings" in aks.up(fails=True).text
    assert aks.account.calls == []

    del aks.groups["system"]["machine_type"]
    aks.cluster["first_group"] = "system"
    aks.groups["core"] = {"mode": "system", "machine_type": "Standard_D8ds_v5", "count": 2}
    aks.groups["system"]["count"] = 1
    aks.up()
    assert aks.events == [("resized", "system"), ("created", "core")]


def test_an_automatic_upgrade_is_never_undone(sandbox):
    aks = Aks(sandbox, upgrade_channel="patch")
    MODEL.upgrade_automatically(aks.account)
    aks.refresh()
    del aks.cluster["version"]
    aks.cluster["upgrade_channel"] = "rapid"
    assert aks.up().steps.keys() == {"update"}
    assert (aks.events, set(aks.pool_versions.values())) == ([], {"1.35.3"})

    MODEL.upgrade_automatically(aks.account)
    aks.refresh()
    assert aks.up().steps.keys() <= {"update"}
    assert (aks.events, set(aks.pool_versions.values())) == ([], {"1.36.2"})

    aks.cluster.update({"version": "1.35", "upgrade_channel": "none"})
    assert "cannot downgrade" in aks.preview(fails=True).text


def test_a_new_cluster_gets_a_new_identifier_and_keeps_its_creator(sandbox):
    aks = Aks(
        sandbox,
        deletion_protection=False,
        admins={"me": {"principal": OBJECT_IDS["creator"]}},
        workload_identities=BASES["standard"]["workload_identities"],
    )
    identifiers = {aks.state()["main-provider"]["inputs"]["clusterIdentifier"]}
    del aks.cluster["admins"]
    for edit in ({"network": {"pod_cidr": "10.128.0.0/16"}}, {"resource_group": "shared"}):
        aks.cluster.update(edit)
        assert {"main-cluster", "main-provider"} <= aks.up().steps["replace"]
        identifiers.add(aks.state()["main-provider"]["inputs"]["clusterIdentifier"])
    assert len(identifiers) == 3
    (grant,) = aks.account.find(RoleAssignment.token, scope=aks.live.id)
    assert grant.live["principalId"] == OBJECT_IDS["creator"]


def test_a_deployer_with_no_right_to_read_nodes_is_told_so(sandbox):
    aks = Aks(sandbox)
    aks.account.caller = "colleague"
    aks.groups["general"]["count"] = 4
    aks.cluster["readiness"]["timeout_seconds"] = 3
    assert "managedClusters/nodes/read" in aks.up(fails=True).text

    aks.cluster["readiness"]["timeout_seconds"] = 120
    aks.cluster["admins"] = {"colleague": {"principal": OBJECT_IDS["colleague"], "type": "user"}}
    assert aks.up().steps["create"] == {"main-admin-colleague"}
