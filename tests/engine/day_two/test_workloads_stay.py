"""Only a new cluster replaces what was deployed through `cluster.provider`.

With `--real-provider`, Pulumi's own Kubernetes provider decides, in place of its stand-in.
"""

import pulumi
import pulumi_kubernetes as k8s
import pytest

from pulumi_clusters.schema.components import CLUSTERS
from sandbox.programs import real_kubernetes_provider
from tests.support.clouds import every_cloud
from tests.support.deployment import Deployment

# Nothing listens there, so it is only ever previewed.
PROXY = "http://127.0.0.1:1"


@pytest.fixture
def provider_program(request):
    """Built before the sandbox hides the user's Go settings."""
    return request.config.getoption("--real-provider") and real_kubernetes_provider()


@every_cloud
def test_workloads_stay_put(provider_program, sandbox, cloud):
    if provider_program:
        (sandbox.bin / provider_program.name).unlink()
        (sandbox.bin / provider_program.name).symlink_to(provider_program)

    def program():
        component = CLUSTERS[cloud].load()
        cluster = component("main", pulumi.Config("clusters").require_object("cluster"))
        options = pulumi.ResourceOptions(provider=cluster.provider)
        k8s.core.v1.ConfigMap("workload", data={"a": "b"}, opts=options)

    def touched(run):
        return {step for step, names in run.steps.items() if "workload" in names}

    options = {
        "version": "1.35",
        "deletion_protection": False,
        "node_groups": {"general": {"count": 3}},
    }
    stack = Deployment(sandbox, cloud, options, program=program)
    stack.up()
    uid = stack.state()["workload"]["outputs"]["metadata"]["uid"]

    options["node_groups"]["general"]["count"] = 6
    options["version"] = "1.36"
    assert touched(stack.preview()) == touched(stack.up()) == set()

    (cluster_id,) = sandbox.control_planes.fronts
    sandbox.control_planes.rotate_certificate_authority(cluster_id)
    stack.refresh(target=[stack.state()["main-cluster"]["urn"]])
    rotated = stack.up()
    assert "main-provider" in rotated.steps["update"]
    assert touched(rotated) == set()
    assert stack.state()["workload"]["outputs"]["metadata"]["uid"] == uid

    options["api_access"] = {"proxy_url": PROXY}
    proxied = stack.preview()
    assert "main-provider" in proxied.steps["update"]
    assert touched(proxied) == set()

    del options["api_access"]
    options["cluster_name"] = "successor"
    assert touched(stack.preview()) == {"replace"}
