"""What the component sends to Azure, and in which order."""

import base64
import json

import pulumi
import pulumi_azure_native as azure
import pytest

from pulumi_clusters import AksCluster
from pulumi_clusters.testing.azure.identity import OBJECT_IDS
from tests.scenarios import Edit
from tests.scenarios.azure import (
    BASES,
    BLOB_READER,
    DNS_ZONE,
    IDENTITY,
    NETWORK,
    PLATFORM_TEAM,
    REGISTRY,
    STORAGE,
    subnet,
)
from tests.support.graph import record, record_cluster

GRANT = "azure-native:authorization:RoleAssignment"
CLUSTER_ADMIN = "b1ff04bb-8a4e-4dc4-8eb5-8693973ce19b"
SPOT_KEY = "kubernetes.azure.com/scalesetpriority"


def deploy(base, changes=None, **settings):
    return record_cluster("azure", Edit(base, changes or {}).applied_to(BASES[base]), **settings)


def role_of(grant):
    return grant.inputs["roleDefinitionId"].rpartition("/")[2]


def login_of(graph):
    return json.loads(graph.outputs["kubeconfig"])["users"][0]["user"]["exec"]


@pytest.fixture(scope="module")
def standard():
    return deploy("standard")


@pytest.fixture(scope="module")
def spoke():
    return deploy("spoke")


@pytest.fixture(scope="module")
def mixed():
    return deploy("mixed")


def test_the_defaults_are_for_production():
    graph = deploy("minimal")
    cluster = graph["prod-cluster"].inputs
    assert cluster["aadProfile"] == {"managed": True, "enableAzureRBAC": True}
    assert cluster["disableLocalAccounts"] is True
    assert cluster["securityProfile"]["workloadIdentity"]["enabled"] is True
    assert cluster["sku"]["tier"] == "Standard"
    network = cluster["networkProfile"]
    assert (network["networkPluginMode"], network["networkDataplane"]) == ("overlay", "cilium")
    (pool,) = cluster["agentPoolProfiles"]
    assert (pool["mode"], pool["count"]) == ("System", 3)
    assert pool["availabilityZones"] == ["1", "2", "3"]
    assert graph.warnings == []


def test_names_fit_azures_limits_and_dns_follows_the_service_range():
    changes = {"cluster_name": "A_" * 31 + "z", "network.service_cidr": "10.96.0.0/16"}
    cluster = deploy("minimal", changes, name="x" * 70)["x" * 70 + "-cluster"].inputs
    assert len(cluster["dnsPrefix"]) <= 54
    assert len(cluster["nodeResourceGroup"]) <= 63
    assert cluster["networkProfile"]["dnsServiceIP"] == "10.96.0.10"


def test_only_the_first_group_is_inline_and_its_version_goes_to_its_own_endpoint(standard):
    cluster = standard["prod-cluster"]
    (inline,) = cluster.inputs["agentPoolProfiles"]
    parameters = standard["prod-group-system"].inputs["properties"]["parameters"]
    assert parameters["name"]["value"] == f"{cluster.inputs['resourceName']}/{inline['name']}"
    body = {**parameters["properties"]["value"], "name": inline["name"]}
    assert body == {**inline, "orchestratorVersion": "1.35"}
    assert "orchestratorVersion" not in inline
    assert list(cluster.request.ignoreChanges) == []


def test_a_tag_in_brackets_is_not_read_as_a_template_expression():
    graph = deploy("minimal", {"tags": {"note": "[resourceGroup().id]"}})
    (cluster,) = graph.mocks.account.find(graph["prod-cluster"].token)
    assert cluster.live["agentPoolProfiles"][0]["tags"] == {"note": "[resourceGroup().id]"}


def test_an_autoscaled_pool_has_a_type_and_no_count(standard):
    batch = standard["prod-group-batch"]
    assert (batch.inputs["minCount"], batch.inputs["maxCount"]) == (0, 20)
    assert batch.inputs["type"] == "VirtualMachineScaleSets"
    assert "count" not in batch.inputs
    assert list(batch.request.ignoreChanges) == []


@pytest.mark.parametrize(
    "taints", [[], [{"key": SPOT_KEY, "value": "spot", "effect": "NoSchedule"}]]
)
def test_the_spot_label_and_taint_are_sent_once(taints):
    batch = deploy("standard", {"node_groups.batch.taints": taints})["prod-group-batch"].inputs
    assert batch["nodeTaints"] == [f"{SPOT_KEY}=spot:NoSchedule"]
    assert batch["nodeLabels"][SPOT_KEY] == "spot"
    assert batch["upgradeSettings"].keys().isdisjoint({"maxSurge", "maxUnavailable"})


def test_scale_sets_and_single_vms_each_keep_their_own_size(mixed):
    fixed, scaled = mixed["prod-group-fixed-vms"], mixed["prod-group-scaled-vms"]
    size = {"size": "Standard_D4ds_v5"}
    assert fixed.inputs["virtualMachinesProfile"]["scale"] == {"manual": [size | {"count": 2}]}
    assert fixed.inputs.keys().isdisjoint({"count", "vmSize", "availabilityZones"})
    assert scaled.inputs["apiVersion"] == "2026-05-01"
    assert scaled.inputs["properties"]["virtualMachinesProfile"]["scale"] == {
        "autoscale": [size | {"minCount": 1, "maxCount": 5}]
    }
    sizes = {name: len(pool.nodes) for (_, name), pool in mixed.mocks.account.fleet.pools.items()}
    assert sizes == {group["name"]: group["min"] for group in mixed.outputs["node_groups"].values()}


def test_pools_go_one_at_a_time_however_they_are_listed():
    groups = {"z": {"mode": "system"}, "c": {}, "system": {"mode": "system"}, "a": {}}
    order = ["prod-cluster", *(f"prod-group-{name}" for name in ("z", "a", "c"))]
    for listed in (groups, dict(reversed(groups.items()))):
        graph = deploy("minimal", {"node_groups": listed})
        for position, name in enumerate(order):
            # The engine orders deletions by direct dependencies alone.
            direct = {urn.rpartition("::")[2] for urn in graph[name].request.dependencies}
            assert direct & set(order) == set(order[:position])


def test_a_new_cluster_spends_no_time_on_writing_its_first_pool_again(standard):
    first = standard["prod-group-system"]
    assert first.inputs["properties"]["parameters"]["write"] == {"value": False}
    assert first.name not in standard.waits_for(standard["prod-group-general"])


def test_only_the_sdks_version_aliases_are_dropped_and_only_from_our_children():
    former = pulumi.Alias(name="former")

    def rename(child):
        child.opts.aliases = [*(child.opts.aliases or []), former]

    def program():
        options = pulumi.ResourceOptions(transformations=[rename])
        cluster = AksCluster("prod", BASES["standard"], options)
        azure.resources.ResourceGroup("own", opts=pulumi.ResourceOptions(parent=cluster))

    graph = record(program)
    assert [alias.spec.name for alias in graph["prod-group-batch"].request.aliases] == ["former"]
    assert any("resources/v20" in alias.spec.type for alias in graph["own"].request.aliases)


def test_a_spoke_makes_no_network_and_has_its_grants_before_the_cluster(spoke):
    assert not [each.name for each in spoke.resources if ":network:" in each.token]
    cluster = spoke["prod-cluster"]
    before = [grant for grant in spoke.all(GRANT) if grant.name in spoke.waits_for(cluster)]
    scopes = {grant.inputs["scope"] for grant in before}
    assert scopes == {subnet("nodes"), subnet("dmz"), NETWORK, DNS_ZONE}
    assert {grant.inputs["principalType"] for grant in before} == {"ServicePrincipal"}
    assert cluster.inputs["identity"]["userAssignedIdentities"] == [IDENTITY["id"]]
    assert {grant.inputs["principalId"] for grant in before} == {IDENTITY["principal_id"]}
    assert cluster.inputs["networkProfile"]["outboundType"] == "userDefinedRouting"
    assert cluster.inputs["apiServerAccessProfile"]["privateDNSZone"] == DNS_ZONE
    assert spoke["prod-group-edge"].inputs["vnetSubnetID"] == subnet("dmz")
    assert spoke.outputs["network_id"] == NETWORK


def test_a_role_is_named_in_the_subscription_of_its_scope(spoke):
    hub = "/".join(DNS_ZONE.split("/")[:3])
    assert spoke["prod-dns-zone-grant"].inputs["roleDefinitionId"].startswith(f"{hub}/providers/")


def test_a_team_can_make_every_grant_itself():
    assert deploy("spoke", {"create_role_assignments": False}).all(GRANT) == []


def test_ids_can_be_outputs_and_name_the_same_pools(spoke):
    def args():
        later = pulumi.Output.from_input
        return {
            **BASES["spoke"],
            "location": later("westus3"),
            "resource_group": later("spoke"),
            "identity": {key: later(value) for key, value in IDENTITY.items()},
            "network": {
                "subnet_id": later(subnet("nodes")),
                "group_subnets": {"dmz": later(subnet("dmz"))},
                "pod_subnet_id": later(subnet("pods")),
            },
            "api_access": {"public": False, "private_dns_zone_id": later(DNS_ZONE)},
            "admins": {"team": {"principal": later(PLATFORM_TEAM)}},
            "registries": {"images": later(REGISTRY)},
        }

    graph = record_cluster("azure", args)
    assert graph.outputs["node_groups"] == spoke.outputs["node_groups"]
    assert graph["prod-group-edge"].inputs["podSubnetID"] == subnet("pods")
    assert graph["prod-cluster"].inputs["networkProfile"].get("podCidr") is None


def test_the_wait_follows_a_grant_that_reads_nodes(standard):
    creator = standard["prod-creator-grant"]
    assert (role_of(creator), creator.inputs["scope"]) == (
        CLUSTER_ADMIN,
        standard["prod-cluster"].id,
    )
    assert "principalType" not in creator.inputs
    assert creator.name in standard.waits_for(standard["prod-nodes"])
    assert standard["prod-admin-platform"].inputs["principalType"] == "Group"


def test_the_creator_can_be_listed_as_an_admin_too():
    graph = deploy("minimal", {"admins.me": {"principal": OBJECT_IDS["creator"].upper()}})
    assert role_of(graph["prod-creator-grant"]) == CLUSTER_ADMIN != role_of(graph["prod-admin-me"])


def test_registries_are_granted_to_the_nodes_identity(standard):
    grant = standard["prod-registry-images"].inputs
    assert grant["principalId"] == standard.outputs["kubelet_principal_id"]
    assert grant["scope"] == REGISTRY


def test_a_workload_identity_trusts_exactly_its_service_account(standard):
    trust = standard["prod-workload-trust-web"].inputs
    assert trust["subject"] == "system:serviceaccount:web:web"
    assert trust["issuer"] == standard.outputs["oidc_issuer"]
    assert trust["audiences"] == ["api://AzureADTokenExchange"]
    created = standard["prod-workload-identity-web"]
    identity = standard.mocks.account.records[created.token, created.id].live
    grant = standard["prod-workload-role-web/assets"]
    assert (role_of(grant), grant.inputs["scope"]) == (BLOB_READER, STORAGE)
    assert grant.inputs["principalId"] == identity["principalId"]
    output = standard.outputs["workload_identities"]["web"]
    assert output["annotations"] == {"azure.workload.identity/client-id": identity["clientId"]}
    assert output["pod_labels"] == {"azure.workload.identity/use": "true"}


def test_the_kubeconfig_logs_in_unattended_with_no_certificate(standard):
    assert login_of(standard)["args"][:4] == ["get-token", "--login", "azurecli", "--server-id"]
    assert standard.outputs["client_key"] is None
    spn = login_of(deploy("minimal", {"api_access.login": "spn"}))["args"]
    assert {"spn", "--tenant-id", "--environment"} <= set(spn)
    assert "--client-id" not in spn


def test_a_client_certificate_keeps_local_accounts_and_is_secret():
    graph = deploy("minimal", {"client_certificate": True})
    assert graph["prod-cluster"].inputs["disableLocalAccounts"] is False
    assert base64.b64decode(graph.outputs["client_key"]).startswith(b"mock key")
    assert {"client_certificate", "client_key"} <= graph.secret_outputs
    assert graph.outputs["client_certificate"] not in graph.outputs["kubeconfig"]


def test_a_channel_that_picks_the_version_is_sent_none():
    graph = deploy("hands-off", {"node_groups": {"general": {}, "extra": {}}})
    assert "kubernetesVersion" not in graph["prod-cluster"].inputs
    assert "orchestratorVersion" not in graph["prod-group-extra"].inputs
    assert graph.outputs["version"] == "1.35.2"


def test_both_channels_get_the_maintenance_window(standard):
    windows = standard.all("azure-native:containerservice:MaintenanceConfiguration")
    assert {each.inputs["configName"]: each.inputs["maintenanceWindow"] for each in windows} == {
        name: {
            "schedule": {"weekly": {"dayOfWeek": "Sunday", "intervalWeeks": 1}},
            "startTime": "02:00",
            "durationHours": 4,
            "utcOffset": "+00:00",
            "notAllowedDates": [{"start": "2027-12-20", "end": "2028-01-03"}],
        }
        for name in ("aksManagedAutoUpgradeSchedule", "aksManagedNodeOSUpgradeSchedule")
    }


def test_autoscaler_options_become_the_apis_strings():
    scaler = {
        "expander": "least_waste",
        "scale_down_unneeded_minutes": 5,
        "scale_down_utilization_threshold": 0.65,
        "balance_similar_node_groups": True,
    }
    cluster = deploy("standard", {"autoscaler": scaler})["prod-cluster"].inputs
    expected = {
        "expander": "least-waste",
        "scaleDownUnneededTime": "5m",
        "scaleDownUtilizationThreshold": "0.65",
        "balanceSimilarNodeGroups": "true",
        "skipNodesWithLocalStorage": "false",
    }
    assert expected.items() <= cluster["autoScalerProfile"].items()
