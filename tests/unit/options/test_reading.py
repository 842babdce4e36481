"""How options are read: spellings, types, and all the problems at once."""

import pickle
import random
from copy import deepcopy

import pytest

from pulumi_clusters import ClusterConfigError
from pulumi_clusters.options.maintenance import MaintenanceExclusionArgs
from pulumi_clusters.options.network import ApiAccessArgs
from pulumi_clusters.options.node_group import AutoscalingArgs, NodeGroupArgs, UpgradeArgs
from pulumi_clusters.options.values import Unresolved
from tests.scenarios import scenarios
from tests.support.clouds import args_class, every_cloud, refusal
from tests.support.deployment import stack_file


def group(**options):
    return {"machine_type": "large", **options}


def taint(**options):
    return {"key": "a", "effect": "NoSchedule", **options}


@pytest.mark.parametrize("key", ["diskSizeGb", "disk_size_gb", "Disk-Size-GB", "DISK_SIZE_GB"])
@pytest.mark.parametrize("size", [50, "50", 50.0])
def test_key_case_and_quoted_numbers_make_no_difference(key, size):
    assert NodeGroupArgs.parse(group(**{key: size})) == NodeGroupArgs(**group(disk_size_gb=50))


def test_map_keys_keep_their_case():
    labels = {"costCenter": "a", "cost_center": "b"}
    assert NodeGroupArgs.parse(group(labels=labels)).labels == labels


def test_null_means_not_set():
    parsed = NodeGroupArgs.parse(group(labels=None, spot=None))
    assert (parsed.labels, parsed.spot, parsed.is_set("spot")) == ({}, False, False)


@pytest.mark.parametrize(
    ("options", "line"),
    [
        (group(cuont=3), "cuont: no such option; did you mean count?"),
        (group(diskSizeGb=1, disk_size_gb=2), "disk_size_gb: given twice, as diskSizeGb and"),
        (group(count=True), "count = true: must be a number"),
        (group(count=-1), "count = -1: must be at least 0; raise it"),
        (group(count=1.5), "count = 1.5: must be a whole number"),
        (group(spot=1), "spot = 1: must be true or false"),
        (group(disk_size_gb="20GB"), 'disk_size_gb = "20GB": must be a whole number; write digits'),
        (group(version=1.30), "version = 1.3: is a number, which is ambiguous (1.30 reads as 1.3)"),
        (group(version="v1.35"), 'version = "v1.35": is not a Kubernetes version'),
        (group(zones="a"), 'zones = "a": must be a list'),
        (group(zones=["a", "a"]), 'zones = ["a", "a"]: names a zone twice'),
        (group(count=Unresolved()), "count = <Unresolved>: must be a plain value"),
        (group(count=0, autoscaling={"min": 0, "max": 1}), "count = 0: cannot be combined with"),
        (group(autoscaling={"min": 5, "max": 3}), "autoscaling.min = 5: is above max (3)"),
        (group(autoscaling={"min": 1}), "autoscaling.max: is required"),
        (group(autoscaling={"max": 1}), "autoscaling.min: is required"),
        (group(autoscaling={"min": 1, "max": 2, "initial": 0}), "autoscaling.initial = 0: lies"),
        (group(labels={"a b": "c"}), 'labels["a b"] = "a b": a key is'),
        (group(labels={"a": "c\n"}), 'labels.a = "c\\n": a value is'),
        (group(labels={"a": True}), "labels.a = true: must be text; put it in quotes"),
        (
            group(labels={"node-role.kubernetes.io/w": "x"}),
            'labels["node-role.kubernetes.io/w"]: K',
        ),
        (group(labels={f"k{n}": "" for n in range(201)}), "labels: has more than 200"),
        (group(taints=[taint(effect="NO_SCHEDULE")]), "did you mean NoSchedule?"),
        (group(taints=[taint(), taint(value="b")]), 'taints[1].key = "a": repeats'),
        (group(upgrade={"max_surge": "150%"}), 'upgrade.max_surge = "150%": must be a number of'),
    ],
)
def test_one_mistake_gives_one_line(options, line):
    (found,) = refusal(NodeGroupArgs, options)
    assert line in found


def test_reserved_prefixes_are_fine_in_taints_and_as_lookalikes():
    options = group(taints=[taint(key="node-role.kubernetes.io/w")], labels={"notk8s.io/a": "b"})
    assert NodeGroupArgs.review(options)[1] == []


@pytest.mark.parametrize(("given", "read"), [(2, "2"), (2.0, "2"), ("2", "2"), ("25 %", "25%")])
def test_counts_and_percentages(given, read):
    assert UpgradeArgs(max_surge=given).max_surge == read


def test_an_unquoted_date_as_pulumi_hands_it_over():
    freeze = MaintenanceExclusionArgs(start="2027-01-01 00:00:00 +0000 UTC", end="2027-01-02")
    assert freeze.start == "2027-01-01"


@pytest.mark.parametrize(
    ("cidrs", "fix"),
    [(["10.0.0.1/8"], "write 10.0.0.0/8"), (["1.2.3.4"], "write 1.2.3.4/32"), ([], "list a range")],
)
def test_allowed_ranges_are_exact(cidrs, fix):
    (line,) = refusal(ApiAccessArgs, {"allowed_cidrs": cidrs})
    assert fix in line


@pytest.mark.parametrize(
    "options",
    [
        {"proxy_url": "http://me:hunter2@proxy:3128"},
        {"proxy_url": "ftp://me:hunter2@proxy/path"},
        {"password": "hunter2"},
        {"public": {"password": "hunter2"}},
    ],
)
def test_an_error_never_repeats_what_may_be_a_password(options):
    assert "hunter2" not in str(refusal(ApiAccessArgs, options))


def test_args_classes_raise_the_same_error_and_it_survives_pickling():
    with pytest.raises(ClusterConfigError) as raised:
        AutoscalingArgs(min=2, max=1)
    assert str(pickle.loads(pickle.dumps(raised.value))).startswith("min = 2: is above max (1)")


@every_cloud
def test_a_bad_group_hides_no_other_problem(cloud):
    options = stack_file(cloud)["clusters:cluster"] | {"version": 1.30, "tagz": {}}
    options["node_groups"] |= {
        "one": {"count": "many", "labels": {"k8s.io/a": "b"}},
        "two": {"count": 3, "autoscaling": {"min": 6, "max": 3}},
        "three": {"autoscaling": {"min": 1}},
    }
    paths = [line.split(":")[0].split(" =")[0] for line in refusal(args_class(cloud), options)]
    shape = {"version", "tagz", "node_groups.one.count", "node_groups.three.autoscaling.max"}
    assert set(paths[:4]) == shape
    assert set(paths[4:]) >= {
        'node_groups.one.labels["k8s.io/a"]',
        "node_groups.two.count",
        "node_groups.two.autoscaling.min",
    }


def _places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from _places(item)


@every_cloud
def test_any_damage_gives_one_line_for_each_problem_and_never_a_crash(cloud):
    junk = [None, True, -1, 0, 1.5, 10**30, "", "x y", "\n", "é" * 300, [], [[]], [1], {}, {1: 2}]
    rng = random.Random(cloud)
    bases = [stack_file(cloud)["clusters:cluster"], *scenarios(cloud).BASES.values()]
    refused = 0
    for _ in range(250):
        options = deepcopy(rng.choice([base for base in bases if base]))
        for _ in range(rng.randint(1, 3)):
            block, key = rng.choice(list(_places(options)))
            block[key] = deepcopy(rng.choice(junk))
        parsed, problems = args_class(cloud).review(options)
        assert (parsed is None) == any(not problem.is_warning for problem in problems), options
        assert all(len(str(problem).splitlines()) == 1 and problem.fix for problem in problems)
        refused += parsed is None
    assert refused > 125


@every_cloud
@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"node_groups": {f"g{n}": {"cuont": 1} for n in range(5000)}}, "entries (5000)"),
        ({"node_groups": {"a": {"labels": {f"-{n}": 1 for n in range(201)}}}}, "than 200 entries"),
        ({"readiness": {"checks": [{}] * 201}}, "more than 200 entries"),
        ({"api_access": {"allowed_cidrs": ["wrong"] * 1001}}, "more than 1000 entries"),
        ({"tags": 1, **dict.fromkeys(map(str, range(1000)), 1)}, "more than 1000 keys"),
    ],
    ids=["groups", "labels", "checks", "unstated", "keys"],
)
def test_input_past_a_limit_is_one_problem_however_wrong_its_entries(cloud, given, complaint):
    _, problems = args_class(cloud).review({"version": "1.35", **given})
    (problem,) = problems
    assert complaint in str(problem)
