import random

import pytest

from pulumi_clusters import GkeClusterArgs
from pulumi_clusters.changes.diff import judge
from pulumi_clusters.changes.effects import Effect, VersionStep
from pulumi_clusters.gke.effects import CHANGE_RULES, EFFECTS
from pulumi_clusters.gke.live_group import LiveGroup, pool_name, start_per_zone, version_to_send
from pulumi_clusters.options.node_group import AutoscalingArgs
from pulumi_clusters.versions import Version
from tests.scenarios import Edit
from tests.scenarios.gcp import BASES, KEYS, A, B

ACCOUNT = "nodes@example-project.iam.gserviceaccount.com"


def verdicts(base, changes, setting=None):
    old = Edit(base, setting or {}).applied_to(BASES[base])
    new = Edit(base, changes).applied_to(old)
    found = judge(EFFECTS, GkeClusterArgs.parse(old), GkeClusterArgs.parse(new))
    return [verdict for _, verdict in found]


@pytest.mark.parametrize(
    ("base", "changes", "setting", "why"),
    [
        ("standard", {"network.cidr": "10.1.0.0/20"}, None, "can only grow"),
        ("hand-managed", {"network.service_cidr": None}, None, "would keep the range"),
        ("hand-managed", {"node_groups.gpu.disk_type": None}, None, "would keep pd-ssd"),
        ("autopilot", {"node_service_account": ACCOUNT}, None, "keeps the account"),
        ("auto-provisioned", {"zones": None}, {"zones": [A]}, "keep the old zones"),
    ],
)
def test_edits_that_gke_would_reject_or_ignore_are_refused(base, changes, setting, why):
    (verdict,) = verdicts(base, changes, setting)
    assert verdict.effect is Effect.REFUSED
    assert why in verdict.note


@pytest.mark.parametrize(
    ("base", "changes", "groups"),
    [
        ("hand-managed", {"version": "1.36"}, ("arm", "general", "gpu")),
        ("hand-managed", {"version": "1.35.7"}, ("arm", "general", "gpu")),
        ("hand-managed", {"zones": [B]}, ("general", "gpu", "pinned")),
    ],
)
def test_a_cluster_wide_edit_names_the_groups_that_it_rolls(base, changes, groups):
    (verdict,) = verdicts(base, changes)
    assert (verdict.effect, verdict.groups) == (Effect.ROLLS_NODES, groups)


@pytest.mark.parametrize(
    ("base", "changes"),
    [
        ("standard", {"version": None}),
        ("autopilot", {"version": "1.36"}),
        ("hand-managed", {"zones": [A]}),
        ("hand-managed", {"node_groups.arm.zones": [B, A]}),
        ("hand-managed", {"node_groups.general.version": "1.35"}),
    ],
)
def test_edits_that_leave_the_nodes_alone(base, changes):
    assert [verdict.effect for verdict in verdicts(base, changes)] == [Effect.IN_PLACE]


def test_auto_provisioning_cannot_take_a_disk_key_later():
    setting = {"auto_provisioning": False, "encryption.disk_key": f"{KEYS}/disks"}
    (verdict,) = verdicts("auto-provisioned", {"auto_provisioning": True}, setting)
    assert verdict.effect is Effect.REPLACES_CLUSTER


@pytest.mark.parametrize(
    ("wanted", "nodes", "steps"),
    [
        ("1.36", "1.34", []),
        ("1.37", "1.35", ['deploy "1.36" first']),
        ("1.34", "1.34", ['set it to "1.35"']),
        ("1.35.1", "1.35", ['set it to "1.35"']),
        ("1.36", "1.33", ['deploy that group at "1.34" or later first']),
    ],
)
def test_version_refusals(wanted, nodes, steps):
    groups = {"a": Version.parse(nodes)}
    step = VersionStep(Version.parse("1.35.5"), Version.parse(wanted), groups, None)
    found = CHANGE_RULES.version_refusals(step)
    assert [verdict.note.rpartition("; ")[2] for verdict in found] == steps


@pytest.mark.parametrize(
    ("cluster", "pin", "plane", "pool", "sent"),
    [
        ("1.36", None, "1.36.3-gke.1", None, None),
        (None, None, "1.36.3-gke.1", "1.35.5-gke.1", None),
        ("1.35", None, "1.36.3-gke.1", "1.35.5-gke.1", None),
        ("1.35", None, "1.36.3-gke.1", "1.36.3-gke.1", None),
        ("1.36", None, "1.36.3-gke.1", "1.35.5-gke.1", "1.36.3-gke.1"),
        ("1.36", None, "1.35.5-gke.1", "1.35.5-gke.1", "1.36"),  # A preview of the bump.
        ("1.36", None, "1.37.3-gke.1", "1.35.5-gke.1", "1.36"),
        ("1.35.5-gke.10", None, "1.35.5-gke.10", "1.35.5-gke.9", "1.35.5-gke.10"),
        ("1.35", "1.34", "1.35.5-gke.1", None, "1.34"),
        ("1.35", "1.35", "1.35.3-gke.1", None, "1.35.3-gke.1"),
        ("1.35", "1.34", "1.35.5-gke.1", "1.34.2-gke.1", "1.34.2-gke.1"),
        ("1.35", "1.34", "1.35.5-gke.1", "1.35.5-gke.1", "1.34"),
    ],
)
def test_the_version_that_a_pool_is_sent(cluster, pin, plane, pool, sent):
    live = LiveGroup(plane, {"a": pool} if pool else {})
    assert version_to_send(cluster, pin, live) == sent


def test_a_successor_keeps_every_node_that_fits_and_never_exceeds_the_maximum():
    chance = random.Random(9)
    for _ in range(300):
        zones, most = chance.randint(1, 4), chance.randint(4, 40)
        least, live = chance.randint(0, most - zones + 1), chance.randint(0, most)
        start = zones * start_per_zone(AutoscalingArgs(min=least, max=most), zones, live)
        assert least <= start <= most
        assert start >= live or start + zones > most
        assert start < max(live, least) + zones


def test_a_new_pool_never_takes_the_name_of_a_live_one():
    live = LiveGroup("1.35.5-gke.1")
    for _ in range(20):
        live.pool_versions[pool_name("web", live)] = live.control_plane_version
    assert len(live.pool_versions) == 20
