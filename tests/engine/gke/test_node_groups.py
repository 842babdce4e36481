import re

from pulumi_clusters.options.node_group import GROUP_LABEL
from pulumi_clusters.testing.gcp import MODEL
from tests.support.clouds import GROUP
from tests.support.deployment import Deployment


class Pools:
    """The live side of a stack's groups."""

    def __init__(self, sandbox):
        self.account, self.fleet = sandbox.account, sandbox.account.fleet

    def all(self, group):
        pools = (record.live for record in self.account.find(GROUP["gcp"]))
        return [pool for pool in pools if pool["nodeConfig"]["labels"][GROUP_LABEL] == group]

    def __getitem__(self, group):
        (pool,) = self.all(group)
        return pool

    def size(self, group):
        return self.fleet.size(self[group]["cluster"], self[group]["name"])

    def autoscale(self, group, size):
        self.fleet.resize(self[group]["cluster"], self[group]["name"], size)
        self.take_events()

    def take_events(self):
        events = [(event.kind, event.group.split("-")[0]) for event in self.fleet.events]
        self.fleet.events.clear()
        return events


def deploy(sandbox, groups, **options):
    stack = Deployment(sandbox, "gcp", {"version": "1.35", "node_groups": groups, **options})
    stack.up()
    pools = Pools(sandbox)
    pools.take_events()
    return stack, pools


def test_management_changes_in_place_in_both_directions(sandbox):
    groups = {
        "repair": {"count": 1, "management": {"auto_repair": False}},
        "upgrade": {"count": 1, "management": {"auto_upgrade": False}},
        "both": {"count": 1, "labels": {"team": "data"}},
    }
    stack, pools = deploy(sandbox, groups, release_channel="none", location="europe-west4-a")

    def flags():
        management = {name: pools[name]["management"] for name in groups}
        return {name: (m["autoRepair"], m["autoUpgrade"]) for name, m in management.items()}

    assert flags() == {"repair": (False, True), "upgrade": (True, False), "both": (True, True)}

    groups["repair"]["management"] = {"auto_repair": True, "auto_upgrade": False}
    del groups["upgrade"]["management"]
    groups["both"] = {"count": 1, "management": {"auto_repair": False, "auto_upgrade": False}}
    stack.up()
    assert flags() == {"repair": (True, False), "upgrade": (True, True), "both": (False, False)}
    assert "team" not in pools["both"]["nodeConfig"]["labels"]
    assert pools.take_events() == []

    for group in groups.values():
        group.pop("management", None)
    stack.cluster["release_channel"] = "stable"
    assert "deploy the groups' management first" in stack.preview(fails=True).text


def test_autoscaling_is_added_edited_and_removed_in_place(sandbox):
    groups = {"web": {"count": 3}, "jobs": {"autoscaling": {"min": 2, "max": 6}}}
    stack, pools = deploy(sandbox, groups)
    assert (pools.size("web"), pools.size("jobs")) == (3, 3)

    # Nothing adds nodes for a higher minimum, so the wait must not expect them.
    groups["jobs"]["autoscaling"] = {"min": 4, "max": 12, "initial": 6}
    groups["web"] = {"autoscaling": {"min": 0, "max": 12}}
    stack.cluster["readiness"] = {"timeout_seconds": 60}
    assert "replace" not in stack.up().steps
    assert pools.take_events() == []
    assert pools["jobs"]["autoscaling"]["totalMinNodeCount"] == 4

    pools.autoscale("web", 9)
    pools.autoscale("jobs", 4)
    groups["jobs"] = {"count": 3}
    refusal = stack.preview(fails=True).text
    assert re.search(
        "jobs.count: 3 is refused: the autoscaler has left 4 .*a count of 6 first", refusal
    ), refusal
    groups["web"], groups["jobs"] = {"count": 3}, {"count": 6}
    refusal = stack.preview(fails=True).text
    assert re.search(
        "web.count: 3 is refused: the autoscaler has left 9 .*`pulumi refresh` first", refusal
    )

    assert "replace" not in stack.up(refresh=True).steps
    assert (pools.size("web"), pools.size("jobs")) == (3, 6)
    assert "autoscaling" not in pools["web"]


def test_a_successor_takes_over_the_live_size_and_a_bad_one_can_be_undone(sandbox):
    groups = {"jobs": {"autoscaling": {"min": 0, "max": 9}}}
    stack, pools = deploy(sandbox, groups)
    pools.autoscale("jobs", 2)  # The provider's own count reads 0.

    groups["jobs"]["spot"] = True
    stack.cluster["readiness"] = {"timeout_seconds": 120, "nodes": {"timeout_seconds": 1}}
    sandbox.control_planes.is_stuck = lambda node: "cloud.google.com/gke-spot" in node.labels
    stack.up(fails=True)
    assert pools.take_events() == [("created", "jobs")]

    del groups["jobs"]["spot"], stack.cluster["readiness"]
    stack.up()
    assert pools.take_events() == [("created", "jobs"), ("deleted", "jobs"), ("deleted", "jobs")]
    assert (pools.size("jobs"), pools["jobs"]["nodeConfig"]["spot"]) == (3, False)


def test_changes_that_the_provider_would_mishandle_replace_the_pool(sandbox):
    gpu = {"machine_type": "n1-standard-4", "count": 1}
    groups = {"gpu": {**gpu, "gpu": {"type": "nvidia-tesla-t4"}}, "arm": {"count": 1}}
    stack, pools = deploy(sandbox, groups, location="europe-west4-a")

    groups["gpu"] = gpu
    groups["arm"]["machine_type"] = "t2a-standard-4"
    stack.up()

    assert [kind for kind, _ in pools.take_events()] == ["created"] * 2 + ["deleted"] * 2
    assert "guestAccelerators" not in pools["gpu"]["nodeConfig"]


def test_pools_follow_a_version_bump_and_are_never_taken_back(sandbox):
    stack, pools = deploy(sandbox, {"web": {"count": 1}}, location="europe-west4-a")

    stack.cluster["version"] = "1.36"
    assert {"main-cluster", "main-group-web"} <= stack.preview().steps["update"]
    sandbox.account.failures.append(("update", GROUP["gcp"]))
    stack.up(fails=True)
    stack.up()
    assert (pools["web"]["version"], pools.take_events()) == ("1.36.5-gke.100", [("rolled", "web")])

    MODEL.upgrade_automatically(sandbox.account)
    MODEL.upgrade_automatically(sandbox.account)
    pools.take_events()
    stack.cluster["node_groups"]["web"]["labels"] = {"team": "data"}
    stack.up()
    stack.cluster["version"] = "1.37"
    assert "GKE has upgraded the control plane to 1.38" in stack.preview(fails=True).text
    stack.cluster["version"] = "1.38"
    stack.refresh()
    stack.up()
    assert (pools["web"]["version"], pools.take_events()) == ("1.38.3-gke.100", [])


def test_pools_without_auto_upgrade_stay_until_they_are_told_to_move(sandbox):
    groups = {
        "manual": {"count": 1, "management": {"auto_upgrade": False}},
        "pinned": {"count": 1, "version": "1.34"},
    }
    stack, pools = deploy(sandbox, groups, release_channel="none", location="europe-west4-a")

    MODEL.upgrade_automatically(sandbox.account)
    assert stack.up(refresh=True).steps == {}

    groups["pinned"]["version"] = "1.35"
    stack.up()
    assert pools.take_events() == [("rolled", "pinned")]
    assert (pools["manual"]["version"], pools["pinned"]["version"]) == (
        "1.35.5-gke.100",
        "1.35.6-gke.100",
    )
