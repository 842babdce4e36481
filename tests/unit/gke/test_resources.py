from dataclasses import replace

import pulumi
import pulumi_gcp as gcp
import pytest

from pulumi_clusters import ClusterConfigError, GkeCluster
from pulumi_clusters.testing import gcp as model
from pulumi_clusters.testing.model import Record
from pulumi_clusters.testing.properties import value_at
from tests.scenarios.gcp import BASES
from tests.support.graph import Recorder, record, record_cluster

PROJECT_GRANT = "gcp:projects/iAMMember:IAMMember"


@pytest.fixture(scope="module")
def graphs():
    return {name: record_cluster("gcp", options) for name, options in BASES.items()}


SENT = {
    ("standard", "cluster"): {
        "minMasterVersion": "1.35",
        "releaseChannel.channel": "REGULAR",
        "datapathProvider": "ADVANCED_DATAPATH",
        "networkPolicy": None,
        "nodeLocations": None,
        "removeDefaultNodePool": True,
        "deletionProtection": True,
        "privateClusterConfig.enablePrivateNodes": True,
        "masterAuth": {"clientCertificateConfig": {"issueClientCertificate": False}},
        "resourceLabels": {"team": "platform"},
        "maintenancePolicy.recurringWindow": {
            "startTime": "2024-01-01T02:00:00Z",
            "endTime": "2024-01-01T06:00:00Z",
            "recurrence": "FREQ=WEEKLY;BYDAY=TU,WE,TH",
        },
        "maintenancePolicy.maintenanceExclusions.endTime": [
            "2028-01-02T23:59:59Z",
            "2027-03-31T23:59:59Z",
        ],
    },
    ("standard", "group-general"): {
        "nodeCount": 1,
        "initialNodeCount": None,
        "autoscaling": None,
        "version": None,
        "nodeLocations": ["europe-west4-a", "europe-west4-b", "europe-west4-c"],
        "management": {"autoRepair": True, "autoUpgrade": True},
        "upgradeSettings": {"strategy": "SURGE", "maxSurge": 1, "maxUnavailable": 0},
        "nodeDrainConfigs": [{"respectPdbDuringNodePoolDeletion": True}],
        "nodeConfig.metadata": {"disable-legacy-endpoints": "true"},
        "nodeConfig.resourceLabels": {},
        "nodeConfig.workloadMetadataConfig.mode": "GKE_METADATA",
    },
    ("standard", "group-batch"): {
        "nodeCount": None,
        "initialNodeCount": 0,
        "autoscaling": {"totalMinNodeCount": 0, "totalMaxNodeCount": 21, "locationPolicy": "ANY"},
        "nodeConfig.spot": True,
        "nodeConfig.taints": [{"key": "batch", "value": "true", "effect": "NO_SCHEDULE"}],
    },
    ("standard", "identity-web/trust"): {
        "role": "roles/iam.workloadIdentityUser",
        "member": "serviceAccount:example-project.svc.id.goog[web/web]",
    },
    ("hand-managed", "cluster"): {
        "project": "example-other",
        "releaseChannel.channel": "UNSPECIFIED",
        "networkPolicy": {"enabled": True, "provider": "CALICO"},
        "ipAllocationPolicy.servicesIpv4CidrBlock": "10.9.0.0/20",
        "masterAuthorizedNetworksConfig.cidrBlocks.cidrBlock": ["203.0.113.0/24"],
        "masterAuthorizedNetworksConfig.gcpPublicCidrsAccessEnabled": False,
    },
    ("hand-managed", "group-general"): {"nodeCount": 2, "nodeLocations": ["europe-west4-a"]},
    ("hand-managed", "group-arm"): {"nodeCount": 1},
    ("hand-managed", "group-pinned"): {"version": "1.34", "management.autoUpgrade": False},
    ("hand-managed", "group-gpu"): {
        "nodeConfig.guestAccelerators.gpuDriverInstallationConfig.gpuDriverVersion": ["DEFAULT"],
        "upgradeSettings.maxSurge": None,
        "upgradeSettings.blueGreenSettings.standardRolloutPolicy.batchPercentage": 0.25,
    },
    ("shared-vpc", "cluster"): {
        "network": "projects/example-host/global/networks/shared",
        "subnetwork": "projects/example-host/regions/europe-west4/subnetworks/gke",
        "ipAllocationPolicy.clusterSecondaryRangeName": "pods",
        "ipAllocationPolicy.clusterIpv4CidrBlock": None,
        "privateClusterConfig.enablePrivateEndpoint": True,
        "databaseEncryption.state": "ENCRYPTED",
    },
    ("shared-vpc", "group-general"): {"nodeCount": 1, "nodeConfig.tags": ["gke"]},
    ("shared-vpc", "disk-key-user"): {
        "member": "serviceAccount:service-123456789012@compute-system.iam.gserviceaccount.com"
    },
    ("auto-provisioned", "cluster"): {
        "clusterAutoscaling.resourceLimits": [
            {"resourceType": "cpu", "minimum": 0, "maximum": 200},
            {"resourceType": "memory", "minimum": 0, "maximum": 800},
        ]
    },
    ("autopilot", "cluster"): {
        "enableAutopilot": True,
        "nodeConfig": None,
        "nodePoolAutoConfig.networkTags.tags": ["gke"],
    },
}


@pytest.mark.parametrize(("base", "role"), SENT)
def test_provider_arguments(graphs, base, role):
    inputs, expected = graphs[base][f"prod-{role}"].inputs, SENT[base, role]
    assert {path: value_at(inputs, path) for path in expected} == expected


def test_limits_without_auto_provisioning_are_not_sent():
    graph = record_cluster("gcp", {"resource_limits": {"cpu": {"max": 10}}})
    assert graph["prod-cluster"].inputs["clusterAutoscaling"] == {"enabled": False}


def test_percentages_keep_as_many_nodes_up_as_they_can():
    upgrade = {"max_surge": "25%", "max_unavailable": "25%"}
    group = {"autoscaling": {"min": 6, "max": 30}, "upgrade": upgrade}
    sent = record_cluster("gcp", {"node_groups": {"a": group}})["prod-group-a"].inputs
    assert sent["upgradeSettings"] == {"strategy": "SURGE", "maxSurge": 8, "maxUnavailable": 1}


def test_the_cluster_waits_for_all_that_its_nodes_need(graphs):
    made, shared = graphs["standard"], graphs["shared-vpc"]
    node_roles = {grant.name for grant in made.all(PROJECT_GRANT) if "node-role" in grant.name}
    assert len(node_roles) == 2
    assert {"prod-nat", *node_roles} <= made.waits_for(made["prod-cluster"])
    agents = ["subnet-user-gke", "subnet-user-apis", "host-agent-user"]
    for role in (*agents, "secrets-key-user", "disk-key-user"):
        assert f"prod-{role}" in shared.waits_for(shared["prod-cluster"])
        assert shared[f"prod-{role}"].request.retainOnDelete


def test_only_the_binding_of_an_identity_waits_for_the_cluster(graphs):
    graph = graphs["standard"]
    assert "prod-cluster" in graph.waits_for(graph["prod-identity-web/trust"])
    assert "prod-cluster" not in graph.waits_for(graph["prod-identity-web"])
    identity = graph.outputs["workload_identities"]["web"]
    assert identity["annotations"] == {"iam.gke.io/gcp-service-account": identity["identity"]}


def test_renaming_a_role_entry_touches_no_grant():
    def grants(key):
        roles = {key: {"role": "roles/viewer"}}
        identity = {"namespace": "web", "service_account": "web", "roles": roles}
        graph = record_cluster("gcp", {"workload_identities": {"web": identity}})
        return {grant.urn for grant in graph.all(PROJECT_GRANT)}

    assert grants("old") == grants("new")


def test_two_stacks_share_no_admin_grant():
    options = {"admins": {"me": {"principal": "user:creator@example.com"}}}
    graphs = [record_cluster("gcp", options, stack=stack) for stack in ("dev", "prod")]
    roles = ("prod-creator-admin", "prod-admin-me")
    assert len({graph[role].id for graph in graphs for role in roles}) == 4


def test_an_existing_network_and_account_are_left_alone(graphs):
    tokens = {resource.token.rpartition(":")[2] for resource in graphs["shared-vpc"].resources}
    assert not tokens & {"Network", "Subnetwork", "Router", "RouterNat", "Account"}


def test_the_dns_endpoint_takes_the_place_of_the_address(graphs):
    by_name, by_address = graphs["shared-vpc"].outputs, graphs["standard"].outputs
    assert by_name["endpoint"].startswith("https://gke-")
    assert "certificate-authority-data" not in by_name["kubeconfig"]
    assert by_address["certificate_authority"] in by_address["kubeconfig"]


def test_only_credentials_are_secret(graphs):
    graph = graphs["hand-managed"]
    assert graph.secret_outputs == {"kubeconfig", "client_certificate", "client_key"}
    assert "masterAuth" in graph["prod-cluster"].request.additionalSecretOutputs
    assert "gke-gcloud-auth-plugin" in graph.outputs["kubeconfig"]
    assert graph.outputs["client_certificate"] not in graph.outputs["kubeconfig"]


def test_any_names_give_names_that_google_takes():
    identity = {"namespace": "a", "service_account": "a"}
    options = {
        "node_groups": {"GPU_" + "x" * 59: {}, "1": {}, "a_b": {}, "a-b": {}},
        "workload_identities": {"A." + "y" * 60: identity},
    }
    graph = record_cluster("gcp", options, name="9 Prod_" + "z" * 60)
    assert len({group["name"] for group in graph.outputs["node_groups"].values()}) == 4


def test_ids_may_be_outputs_or_links():
    link = "https://www.googleapis.com/compute/v1/projects/example-host/global/networks/vpc"

    def options():
        later = pulumi.Output.from_input
        return {
            "project": later("example-other"),
            "network": {"network_id": later(link), "subnet_id": later("nodes")},
            "api_access": {"allowed_cidrs": [later("203.0.113.7/32")]},
        }

    sent = record_cluster("gcp", options)["prod-cluster"].inputs
    assert sent["network"] == "projects/example-host/global/networks/vpc"
    assert sent["subnetwork"] == "projects/example-other/regions/us-central1/subnetworks/nodes"
    assert sent["masterAuthorizedNetworksConfig"]["cidrBlocks"] == [{"cidrBlock": "203.0.113.7/32"}]


def test_the_place_comes_from_the_components_own_provider():
    def program():
        provider = gcp.Provider("other", project="example-other", zone="asia-east1-b")
        return GkeCluster("prod", {}, pulumi.ResourceOptions(providers=[provider])).outputs

    outputs = record(program).outputs
    assert (outputs["project"], outputs["location"]) == ("example-other", "asia-east1")


def test_zones_are_checked_against_the_providers_region():
    with pytest.raises(ClusterConfigError, match=r"is not in the cluster's region \(asia-east1\)"):
        record_cluster("gcp", {"zones": ["us-east1-b"]}, config={"gcp:region": "asia-east1"})


def test_a_provider_with_no_project_or_region_is_named(monkeypatch):
    unset = {"gcp:organizations/getClientConfig:getClientConfig": lambda *_: {"project": ""}}
    functions = {**model.MODEL.functions, **unset}
    monkeypatch.setattr(model, "MODEL", replace(model.MODEL, functions=functions))
    with pytest.raises(ClusterConfigError, match=r"(?s)gcp:project.*gcp:region"):
        record_cluster("gcp", {})


def test_an_existing_subnet_must_hold_the_groups():
    subnet = Record(
        "gcp:compute/subnetwork:Subnetwork",
        "projects/example-project/regions/us-central1/subnetworks/nodes",
        {
            "ipCidrRange": "10.0.0.0/29",
            "secondaryIpRanges": [{"rangeName": "pods", "ipCidrRange": "10.1.0.0/23"}],
        },
    )

    class WithSubnet(Recorder):
        def __init__(self, graph):
            super().__init__(graph)
            graph.mocks.account.records[subnet.token, subnet.id] = subnet

    network = {"network_id": "vpc", "subnet_id": "nodes", "pod_range_name": "pods"}
    with pytest.raises(ClusterConfigError) as raised:
        record_cluster("gcp", {"network": network}, recorder=WithSubnet)
    assert [problem.path[1] for problem in raised.value.problems] == ["subnet_id", "pod_range_name"]
