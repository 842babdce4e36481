"""The stand-in has the provider's traps, so the component's way round them is really tested."""

import pytest

from pulumi_clusters.testing.account import Account
from pulumi_clusters.testing.gcp import MODEL
from pulumi_clusters.testing.model import CloudError
from pulumi_clusters.testing.properties import merged, value_at
from tests.support.clouds import CONTROL_PLANE, GROUP

CLUSTER = {
    "name": "plain",
    "location": "us-east1",
    "minMasterVersion": "1.35",
    "removeDefaultNodePool": True,
}
POOL = {"name": "pool", "cluster": "projects/example-project/locations/us-east1/clusters/plain"}


class Resource:
    """One resource, handled as a plain program with no precautions would handle it."""

    def __init__(self, account, token, inputs):
        self.account, self.model = account, account.model(token, {})
        self.inputs = self.model.check("plain", {}, inputs)
        record = account.create(self.model, self.inputs)
        self.id, self.state = record.id, record.live

    def plan(self, inputs):
        return self.model.diff(self.state, self.inputs, self.model.check("plain", {}, inputs))

    def update(self, inputs):
        self.state = self.account.update(self.model, self.id, self.inputs, inputs)
        self.inputs = inputs

    def refresh(self):
        self.state = self.account.read(self.model, self.id)
        self.inputs = self.model.refresh(self.state, self.state, self.inputs)


def deploy(cluster=None, pool=None):
    account = Account()
    return (
        Resource(account, CONTROL_PLANE["gcp"], merged(CLUSTER, cluster or {})),
        Resource(account, GROUP["gcp"], merged(POOL, pool or {})),
    )


def test_the_default_pools_settings_replace_the_cluster_after_a_refresh():
    own = {"nodeConfig": {"serviceAccount": "a@example.com"}}
    cluster, _ = deploy(own, {"nodeConfig": {"serviceAccount": "b@example.com"}})
    with pytest.raises(CloudError, match="default-pool not found"):
        cluster.update(merged(CLUSTER, own, {"nodeConfig": {"tags": ["web"]}}))
    cluster.refresh()
    assert cluster.plan(merged(CLUSTER, own)).replaced_by == ["nodeConfig"]


def test_a_hidden_certificate_replaces_the_cluster():
    issued = {"masterAuth": {"clientCertificateConfig": {"issueClientCertificate": True}}}
    cluster, _ = deploy(issued)
    cluster.refresh()
    assert cluster.plan(merged(CLUSTER, issued)).replaced_by == ["masterAuth"]


def test_metadata_without_the_key_that_gke_adds_replaces_the_pool():
    metadata = {"nodeConfig": {"metadata": {"team": "data"}}}
    _, pool = deploy(pool=metadata)
    assert pool.plan(merged(POOL, metadata)).replaced_by == ["nodeConfig"]


def test_a_short_pool_version_differs_for_ever():
    _, pool = deploy(pool={"version": "1.35"})
    assert pool.plan({**POOL, "version": "1.35"}).changed == ["version"]


def test_a_new_starting_size_replaces_the_pool():
    _, pool = deploy(pool={"initialNodeCount": 1})
    assert pool.plan({**POOL, "initialNodeCount": 2}).replaced_by == ["initialNodeCount"]


def test_the_control_plane_version_is_a_floor():
    cluster, _ = deploy()
    cluster.update({**CLUSTER, "minMasterVersion": "1.34"})
    assert cluster.state["masterVersion"].startswith("1.35.")
    with pytest.raises(CloudError, match="Malformed version"):
        cluster.update({**CLUSTER, "minMasterVersion": "latest"})


def test_a_stale_state_asks_for_a_downgrade():
    cluster, _ = deploy()
    MODEL.upgrade_automatically(cluster.account)
    MODEL.upgrade_automatically(cluster.account)
    with pytest.raises(CloudError, match=r"cannot go from 1\.37"):
        cluster.update({**CLUSTER, "minMasterVersion": "1.36"})


def test_blocks_that_are_left_out_stay_in_force():
    limits = [{"resourceType": kind, "maximum": 9} for kind in ("cpu", "memory")]
    blocks = {
        "masterAuthorizedNetworksConfig": {"cidrBlocks": [{"cidrBlock": "8.8.8.0/24"}]},
        "releaseChannel": {"channel": "UNSPECIFIED"},
        "workloadIdentityConfig": {"workloadPool": "example-project.svc.id.goog"},
        "databaseEncryption": {"state": "ENCRYPTED", "keyName": "p/locations/us-east1/key"},
        "clusterAutoscaling": {"enabled": True, "resourceLimits": limits},
    }
    pool_blocks = {
        "management": {"autoRepair": False, "autoUpgrade": False},
        "nodeLocations": ["us-east1-d"],
    }
    cluster, pool = deploy(blocks, pool_blocks)
    cluster.update(CLUSTER)
    pool.update(POOL)
    assert {name: cluster.state[name] for name in blocks} == blocks
    assert {name: pool.state[name] for name in pool_blocks} == pool_blocks


def test_an_exclusion_added_by_hand_is_erased():
    policy = {"maintenancePolicy": {"maintenanceExclusions": [{"exclusionName": "ours"}]}}
    cluster, _ = deploy(policy)
    (live,) = cluster.account.find(CONTROL_PLANE["gcp"])
    live.live["maintenancePolicy"]["maintenanceExclusions"].append({"exclusionName": "by-hand"})
    cluster.refresh()
    assert cluster.plan(merged(CLUSTER, policy)).changed == ["maintenancePolicy"]
    cluster.update(merged(CLUSTER, policy))
    names = value_at(cluster.state, "maintenancePolicy.maintenanceExclusions.exclusionName")
    assert names == ["ours"]


def test_removing_the_last_label_is_refused():
    _, pool = deploy(pool={"nodeConfig": {"labels": {"team": "data"}}})
    with pytest.raises(CloudError, match="At least one field"):
        pool.update(POOL)


@pytest.mark.parametrize(
    ("cluster", "pool", "message"),
    [
        ({}, {"management": {"autoUpgrade": False}}, "cannot be false when release_channel"),
        ({}, {"nodeConfig": {"labels": {"node-role.kubernetes.io/a": ""}}}, "is reserved"),
        ({}, {"version": "1.36"}, "greater than master version"),
        ({}, {"name": "Main-group-GPU"}, "is not a name"),
        ({"enableAutopilot": True}, {}, "removeDefaultNodePool conflicts"),
        (
            {"datapathProvider": "ADVANCED_DATAPATH", "networkPolicy": {"enabled": True}},
            {},
            "cannot be enabled with Dataplane V2",
        ),
    ],
)
def test_what_gke_refuses(cluster, pool, message):
    with pytest.raises(CloudError, match=message):
        deploy(cluster, pool)


def test_a_binding_needs_the_projects_first_cluster():
    member = "serviceAccount:example-project.svc.id.goog[web/web]"
    binding = {"serviceAccountId": "a", "role": "roles/iam.workloadIdentityUser", "member": member}
    with pytest.raises(CloudError, match="Identity Pool does not exist"):
        Resource(Account(), "gcp:serviceaccount/iAMMember:IAMMember", binding)
