"""What the three components promise alike, under mocks."""

import json
import socket

import pulumi
import pytest

from pulumi_clusters import ClusterConfigError
from pulumi_clusters.cluster import Cluster
from pulumi_clusters.schema.components import CLUSTERS
from tests.support.clouds import CONTROL_PLANE, args_class, every_cloud
from tests.support.deployment import stack_file
from tests.support.graph import record, record_cluster

OUTPUTS = {
    *("cluster_name", "endpoint", "certificate_authority", "cluster_identifier", "version"),
    *("oidc_issuer", "node_groups", "ready", "kubeconfig", "client_certificate", "client_key"),
}


def settings(cloud):
    return {k: v for k, v in stack_file(cloud).items() if not k.startswith("clusters:")}


def shipped(cloud, **changes):
    return stack_file(cloud)["clusters:cluster"] | changes


def component(cloud):
    return CLUSTERS[cloud].load()


@every_cloud
def test_every_output_resolves_and_nothing_dials_out(cloud, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("dialled out"))
    graph = record_cluster(cloud, shipped(cloud), config=settings(cloud))
    assert set(graph.outputs) >= OUTPUTS
    assert [name for name in OUTPUTS if not graph.outputs[name]] in (
        ["client_certificate", "client_key"],
        ["client_key", "client_certificate"],
    )
    assert graph.secret_outputs == {"kubeconfig", "client_certificate", "client_key"}
    assert graph.outputs["endpoint"].startswith("https://")
    assert graph.warnings == []
    (user,) = json.loads(graph.outputs["kubeconfig"])["users"]
    assert list(user["user"]) == ["exec"]


@every_cloud
def test_outputs_are_the_ones_that_the_class_declares(cloud):
    annotations = Cluster.__annotations__ | component(cloud).__annotations__
    declared = {name for name, kind in annotations.items() if str(kind).startswith("pulumi.output")}
    assert set(record_cluster(cloud, shipped(cloud), config=settings(cloud)).outputs) == declared


@every_cloud
def test_the_args_class_gives_the_same_children_as_a_dict(cloud):
    graphs = [
        record_cluster(cloud, args, config=settings(cloud))
        for args in (shipped(cloud), args_class(cloud)(**shipped(cloud)))
    ]
    assert {r.urn for r in graphs[0].resources} == {r.urn for r in graphs[1].resources}
    assert graphs[0]["prod-settings"].inputs == graphs[1]["prod-settings"].inputs


@every_cloud
def test_bad_args_register_nothing(cloud):
    def program():
        with pytest.raises(ClusterConfigError, match="did you mean node_groups"):
            component(cloud)("prod", {"node_grups": {}})

    assert record(program).resources == []


@every_cloud
def test_a_version_is_enough_for_one_group_with_a_node_in_each_zone(cloud):
    graph = record_cluster(cloud, {"version": "1.35"}, config=settings(cloud))
    (name, group), *others = graph.outputs["node_groups"].items()
    assert (name, group["min"], group["max"], others) == ("general", 3, 3, [])


@every_cloud
def test_order_and_protection(cloud):
    graph = record_cluster(cloud, shipped(cloud), config=settings(cloud))
    children = {resource.name for resource in graph.resources} - {"prod"}
    groups = {name for name in children if name.startswith("prod-group-")}
    assert all(name.startswith("prod-") for name in children)
    assert all("prod-settings" in graph.waits_for(graph[n]) for n in children - {"prod-settings"})
    assert all("prod-cluster" in graph.waits_for(graph[name]) for name in groups)
    assert graph.waits_for(graph["prod-nodes"]) > groups > set()
    assert "prod-nodes" in graph.waits_for(graph["prod-provider"])
    assert graph.waits_for(graph["prod-ready"]) == children - {"prod-ready"}
    protected = {resource.name for resource in graph.resources if resource.request.protect}
    assert protected == {"prod-cluster", "prod-ready"}
    assert graph["prod-provider"].inputs["clusterIdentifier"] == graph.outputs["cluster_identifier"]


@every_cloud
def test_two_components_share_a_stack(cloud):
    def program():
        return {name: component(cloud)(name, shipped(cloud)).cluster_name for name in ("a", "b")}

    graph = record(program, config=settings(cloud))
    assert len(set(graph.outputs.values())) == len(graph.all(CONTROL_PLANE[cloud])) == 2
    assert len({resource.urn for resource in graph.resources}) == len(graph.resources)


@every_cloud
def test_the_callers_provider_reaches_every_child_and_look_up(cloud):
    package = CONTROL_PLANE[cloud].partition(":")[0]
    own = {key.partition(":")[2]: value for key, value in settings(cloud).items()}
    asked = []

    def program():
        provider = pulumi.ProviderResource(package, "own", own)
        monitor = pulumi.runtime.settings.get_monitor()
        invoke = monitor.Invoke
        monitor.Invoke = lambda request: asked.append(request.provider) or invoke(request)
        options = pulumi.ResourceOptions(providers=[provider])
        return component(cloud)("prod", shipped(cloud), options).outputs

    children = [r for r in record(program).resources if r.token.startswith(f"{package}:")]
    providers = {child.request.provider for child in children} | set(asked)
    assert [reference.rpartition("::")[2] for reference in providers] == ["own-id"]


@every_cloud
def test_a_coroutine_serves_as_an_input(cloud):
    async def team():
        return "data"

    graph = record_cluster(
        cloud, lambda: shipped(cloud, tags={"team": team()}), config=settings(cloud)
    )
    assert "data" in str(graph["prod-cluster"].inputs)
    assert graph["prod-applied"].inputs["input"]["options"]["tags"] == {"team": "data"}


@every_cloud
def test_a_proxy_stays_text_in_the_kubeconfig(cloud):
    proxy = 'http://proxy:3128"\nusers: []'

    def args():
        return shipped(cloud, api_access={"proxy_url": pulumi.Output.secret(proxy)})

    graph = record_cluster(cloud, args, config=settings(cloud))
    assert json.loads(graph.outputs["kubeconfig"])["clusters"][0]["cluster"]["proxy-url"] == proxy
