import json
import os
import subprocess
from base64 import b64decode

from tests.support.clouds import CONTROL_PLANE, GROUP
from tests.support.deployment import Deployment

ZONAL = {"location": "europe-west4-a", "version": "1.35"}


def live_cluster(sandbox):
    (cluster,) = sandbox.account.find(CONTROL_PLANE["gcp"])
    return cluster.live


def test_a_client_certificate_is_secret_stable_and_tied_to_its_cluster(sandbox):
    stack = Deployment(sandbox, "gcp", {**ZONAL, "client_certificate": True})
    stack.up()
    issued, outputs = live_cluster(sandbox)["masterAuth"], stack.outputs()
    assert outputs["client_certificate_issued"] is True
    assert outputs["client_certificate"] == issued["clientCertificate"]
    assert outputs["client_key"] == issued["clientKey"]
    assert issued["clientKey"] not in outputs["kubeconfig"]

    for caller in ("creator", "colleague"):  # GKE hides the certificate from the second.
        sandbox.account.caller = caller
        stack.refresh()
        stack.preview(expect_no_changes=True)
        assert issued["clientKey"] not in stack.state_file.read_text()
    stored = stack.state()["clusters-gcp"]["outputs"]
    assert stored["certificate_authority"] == issued["clusterCaCertificate"]
    assert stack.up().steps == {}
    assert stack.outputs() == outputs

    sandbox.account.caller = "creator"
    stack.cluster["client_certificate"] = False
    refusal = stack.preview(fails=True).text
    assert "client_certificate: true -> false is refused: it replaces the cluster" in refusal


def test_turning_the_client_certificate_on_makes_a_new_cluster(sandbox):
    stack = Deployment(sandbox, "gcp", {**ZONAL, "deletion_protection": False})
    stack.up()
    before = stack.outputs()
    assert (before["client_certificate_issued"], before.get("client_key")) == (False, None)
    for caller in ("colleague", "creator"):
        sandbox.account.caller = caller
        stack.up(refresh=True, expect_no_changes=True)

    stack.cluster["client_certificate"] = True
    run = stack.up()

    assert {"main-cluster", "main-group-general"} <= run.steps["replace"]
    assert any("client_certificate: false -> true replaces the cluster" in w for w in run.warnings)
    after = stack.outputs()
    assert after["client_key"] == live_cluster(sandbox)["masterAuth"]["clientKey"] != ""
    assert after["cluster_name"] == before["cluster_name"]
    assert after["cluster_identifier"] != before["cluster_identifier"]
    assert len(sandbox.account.find(GROUP["gcp"])) == 1


def test_autopilot_runs_as_our_account_and_is_never_recreated(sandbox):
    identity = {"web": {"namespace": "default", "service_account": "web"}}
    identity["web"]["create_service_account"] = False
    stack = Deployment(sandbox, "gcp", {"autopilot": True, "workload_identities": identity})
    stack.up()
    stack.refresh()
    stack.preview(expect_no_changes=True)

    defaults = live_cluster(sandbox)["clusterAutoscaling"]["autoProvisioningDefaults"]
    assert defaults["serviceAccount"] == stack.outputs()["node_service_account"]


def test_removed_settings_are_turned_off_in_the_cloud(sandbox):
    key = "projects/example-keys/locations/europe-west4/keyRings/gke/cryptoKeys/secrets"
    settings = {
        "release_channel": "stable",
        "api_access": {"public": False, "allowed_cidrs": ["10.1.0.0/16"]},
        "encryption": {"secrets_key": key},
        "auto_provisioning": True,
        "resource_limits": {"cpu": {"max": 20}, "memory_gb": {"max": 80}},
        "maintenance": {"window": {"start_time": "02:00"}},
        "admins": {"me": {"principal": "user:creator@example.com"}},
    }
    stack = Deployment(sandbox, "gcp", {**ZONAL, **settings})
    stack.up()
    stack.config["clusters:cluster"] = {**ZONAL, "node_groups": {"general": {"count": 2}}}

    # The wait for the second node shows that the creator is still an administrator.
    assert "replace" not in stack.up().steps

    cluster = live_cluster(sandbox)
    assert cluster["releaseChannel"] == {"channel": "REGULAR"}
    assert cluster["masterAuthorizedNetworksConfig"]["cidrBlocks"] == [{"cidrBlock": "0.0.0.0/0"}]
    assert cluster["privateClusterConfig"]["enablePrivateEndpoint"] is False
    assert cluster["databaseEncryption"] == {"state": "DECRYPTED"}
    assert cluster["clusterAutoscaling"]["enabled"] is False
    assert "maintenancePolicy" not in cluster


def test_the_dns_endpoint_is_trusted_through_the_system_authorities(sandbox, tmp_path):
    options = {**ZONAL, "api_access": {"dns_endpoint": True}, "readiness": {"enabled": False}}
    stack = Deployment(sandbox, "gcp", options)
    stack.up()
    outputs = stack.outputs()
    sandbox.kubeconfig.write_text(outputs["kubeconfig"])
    assert "certificate-authority" not in outputs["kubeconfig"]
    # The sandbox has no public authority, so the cluster's own plays one.
    authority = tmp_path / "authority.pem"
    authority.write_bytes(b64decode(outputs["certificate_authority"]))

    environment = {**os.environ, "SSL_CERT_FILE": str(authority)}
    listed = subprocess.check_output(["kubectl", "get", "nodes", "--output=json"], env=environment)

    assert len(json.loads(listed)["items"]) == 1
