"""What the wait records in users' state, and its place among the engine's steps."""

import subprocess
import sys

import pulumi
import pytest

from pulumi_clusters import ClusterConfigError, ReadinessGate
from pulumi_clusters.eks.nodes import NODE_SCHEME
from pulumi_clusters.readiness import stash
from pulumi_clusters.readiness.args import ReadinessArgs
from pulumi_clusters.readiness.cluster_stages import cluster_stages
from pulumi_clusters.readiness.goals import goal_for
from pulumi_clusters.readiness.targets import GroupTarget
from pulumi_clusters.readiness.triggers import checks_trigger, nodes_trigger, recorded_groups
from tests.support.graph import record
from tests.unit.readiness.manifests import kubeconfig

WEB = GroupTarget("web", "web-1f", 1, 5, True, "1.35")
CHECK = {"api_version": "v1", "kind": "Service", "name": "web", "jsonpath": "spec.clusterIP"}
RECORDED = {
    "cluster": "id",
    "version": "1.35",
    "groups": {
        "web": {"name": "web-1f", "min": 1, "max": 5, "autoscaled": True, "version": "1.35"}
    },
    "stages": ["api", "version", "nodes"],
}


def test_the_recorded_form_is_fixed_and_reads_back():
    assert nodes_trigger(ReadinessArgs(), "id", "1.35", [WEB]) == RECORDED
    assert recorded_groups(RECORDED, "id") == {"web": WEB}
    assert recorded_groups(RECORDED, "a new cluster") == {}


def test_timeouts_and_labels_are_no_triggers_but_switches_are():
    def trigger(**options):
        settings = ReadinessArgs(**{"checks": [CHECK], **options})
        return nodes_trigger(settings, "id", "1.35", [WEB]), checks_trigger(settings)

    assert trigger() == (RECORDED, [CHECK])
    assert trigger() == trigger(
        timeout_seconds=5,
        nodes={"timeout_seconds": 9},
        checks=[CHECK | {"label": "web", "timeout_seconds": 1}, CHECK | {"enabled": False}],
    )
    assert trigger(nodes={"enabled": False})[0]["stages"] == ["api", "version"]
    assert trigger(enabled=False) == (RECORDED | {"stages": []}, [])


@pytest.mark.parametrize(
    ("options", "version", "groups", "limits"),
    [
        ({}, "1.35", [WEB], {"API server": 900, "control plane": 900, "node groups": 900}),
        ({}, None, [], {"API server": 900}),
        ({"enabled": False}, "1.35", [WEB], {}),
        (
            {"timeout_seconds": 60, "api": {"enabled": False}, "nodes": {"timeout_seconds": "5"}},
            "1.35",
            [WEB],
            {"control plane": 60, "node groups": 5},
        ),
    ],
)
def test_each_stage_has_its_own_switch_and_timeout(options, version, groups, limits):
    goals = [goal_for(group, None, NODE_SCHEME) for group in groups]
    stages = cluster_stages(ReadinessArgs(**options), version, NODE_SCHEME, goals)
    assert [(stage.name, stage.timeout_seconds) for stage in stages] == list(limits.items())


def gate(text, **options):
    def program():
        args = {"kubeconfig": pulumi.Output.secret(text), "checks": [CHECK], **options}
        return {"ready": ReadinessGate("web", args).ready}

    return record(program)


def test_a_gate_records_which_cluster_it_saw_and_no_credential():
    def trigger(server, token):
        return gate(kubeconfig({"server": server}, {"token": token}))["web-ready"].inputs["input"]

    first = trigger("https://one.invalid", "hunter2")
    assert first == {"server": "ba13d9b41348", "checks": [CHECK], "triggers": {}}
    assert trigger("https://one.invalid", "renewed") == first
    assert trigger("https://two.invalid", "hunter2") != first


def test_under_mocks_a_gate_resolves_whatever_its_kubeconfig():
    graph = gate("not a kubeconfig")
    assert (graph.outputs, graph.secret_outputs) == ({"ready": True}, set())
    assert graph["web-ready"].urn.endswith("ReadinessGate$pulumi:index:Stash::web-ready")
    hooks = graph["web-ready"].request.hooks
    assert len(hooks.before_create) == len(hooks.before_update) == 1


def test_a_gate_refuses_a_typo_before_it_registers_anything():
    with pytest.raises(ClusterConfigError, match=r"checks\[0\]\.jsonpath"):
        gate("any", checks=[CHECK | {"jsonpath": "spec["}])


def resolved(**outputs):
    def program():
        check = CHECK | {key: pulumi.Output.secret(value) for key, value in outputs.items()}
        return {"it": pulumi.Output.from_input(stash.resolve_checks(ReadinessArgs(checks=[check])))}

    return record(program).outputs["it"]


def test_outputs_in_a_check_are_read_as_plain_values_would_be():
    settings, secrets = resolved(value=3.0)
    assert (settings.checks[0].value, secrets) == ("3", ["3"])


@pytest.mark.parametrize(
    ("outputs", "message"),
    [
        ({"value": None}, "checks[0].value: resolved to nothing; give it a value"),
        ({"name": "a/b"}, "checks[0].name: is not an object's name; give the namespace separately"),
    ],
)
def test_a_bad_output_in_a_check_is_refused_and_not_shown(outputs, message):
    with pytest.raises(ClusterConfigError) as caught:
        resolved(**outputs)
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("from pulumi_clusters.readiness import args; args.ReadinessArgs()", "pulumi jsonpath"),
        ("from pulumi_clusters.readiness import wait_for, NotReadyError", "pulumi"),
        ("from pulumi_clusters.readiness import engine, gate", "jsonpath"),
    ],
)
def test_slow_imports_are_put_off(code, unwanted):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert set(loaded).isdisjoint(["kubernetes", *unwanted.split()])
