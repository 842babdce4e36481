import random
from datetime import date, timedelta

import pytest

from pulumi_clusters import GkeClusterArgs
from pulumi_clusters.gke.machines import capacity
from tests.support.clouds import refusal

NO_CHANNEL = {"release_channel": "none", "version": "1.35"}
OWN = {"network_id": "vpc", "subnet_id": "nodes"}
NIGHTLY = {"start_time": "02:00"}
T4 = {"machine_type": "n1-standard-4", "gpu": {"type": "nvidia-tesla-t4"}}
US_KEY = "projects/example/locations/us-east1/keyRings/gke/cryptoKeys/key"


def group(**options):
    return {"node_groups": {"a": options}}


def network(**options):
    return {"network": options}


def window(**options):
    return {"maintenance": {"window": {**NIGHTLY, **options}}}


def freeze(window=NIGHTLY, **options):
    exclusion = {"start": "2027-01-01", **options}
    return {"maintenance": {"window": window, "exclusions": {"x": exclusion}}}


def in_europe(**options):
    return {"location": "europe-west4", **options}


REFUSED = [
    ({"cluster_name": "Prod"}, 'cluster_name = "Prod": must be up to 40'),
    ({"cluster_name": "a" * 41}, "must be up to 40"),
    ({"project": "123456"}, "give the id, not the project's name or number"),
    ({"location": "Europe"}, "is neither a region nor a zone"),
    ({"region": "europe-west4"}, "region: not available on this cloud; use location"),
    (group(ami_type="AL2023"), "not available on this cloud; use image_type"),
    (network(vpc_id="vpc-1"), "not available on this cloud; use network_id"),
    ({"version": "1.35.2-eks.1"}, "is not a GKE version"),
    ({"release_channel": "none"}, "version: is required when release_channel is none"),
    ({"tags": {"Team": "x"}}, "tags.Team: a key is up to 63 lower-case"),
    ({"tags": {"team": "Data Eng"}}, 'tags.team = "Data Eng": a value is'),
    ({"tags": {"goog-x": "y"}}, "Google keeps keys"),
    ({"tags": {f"k{n}": "" for n in range(65)}}, "has 65 entries"),
    ({"node_groups": {}}, "leaves the cluster with no nodes"),
    # Where things are
    (in_europe(zones=["us-east1-b"]), 'zones = "us-east1-b": is not in the cluster\'s region'),
    (in_europe(**group(zones=["us-east1-b"])), "node_groups.a.zones"),
    (in_europe(encryption={"secrets_key": US_KEY}), "encryption.secrets_key"),
    (in_europe(encryption={"disk_key": US_KEY}), "encryption.disk_key"),
    (
        in_europe(
            **network(network_id="vpc", subnet_id="projects/example/regions/us-east1/subnetworks/a")
        ),
        "is not in the cluster's region",
    ),
    # Channels
    (group(management={"auto_upgrade": False}), "maintenance.exclusions, or set release_channel"),
    (group(management={"auto_repair": False}), "auto_repair = false: cannot be off on the regular"),
    (group(version="1.34"), "cannot be pinned on the regular release channel"),
    (NO_CHANNEL | group(version="1.35", management={"auto_upgrade": True}), "cannot hold while"),
    (NO_CHANNEL | group(version="1.36"), "is ahead of the control plane"),
    (NO_CHANNEL | group(version="1.32"), "is too far behind"),
    # Sizes
    (group(count=4), "count = 4: is a total, and GKE needs the same number in each of the 3"),
    (group(count=4), "use 3 or 6,"),
    (group(count=1), "use 3,"),
    (group(autoscaling={"min": 1, "max": 2}), "raise max to 3, lower min to 0"),
    (group(autoscaling={"min": 0, "max": 5, "initial": 4}), "initial = 4: GKE starts"),
    (group(upgrade={"max_surge": 0}), "no upgrade could start"),
    (group(upgrade={"max_surge": 0, "max_unavailable": "10%"}), "no upgrade could start"),
    (group(upgrade={"max_surge": 1, "blue_green": {}}), "applies to surge upgrades"),
    (group(count=3) | {"resource_limits": {"cpu": {"max": 5}}}, "the groups can grow to 6"),
    (group(count=3) | {"resource_limits": {"cpu": {"min": 8, "max": 9}}}, "can shrink to 6"),
    (
        group(machine_type="a2-highgpu-1g") | {"resource_limits": {"cpu": {"max": 99}}},
        "machine_capacity.cpu: resource_limits.cpu needs it",
    ),
    (
        {"auto_provisioning": True, "resource_limits": {"cpu": {"max": 9}}},
        "resource_limits.memory_gb: is required by auto_provisioning",
    ),
    # Nodes
    (group(labels={"node-role.kubernetes.io/worker": ""}), "Kubernetes reserves this prefix"),
    (group(labels={"cloud.google.com/gke-nodepool": "a"}), "is set by GKE"),
    (group(labels={f"key-{n}": "v" * 60 for n in range(16)}), "GKE takes 1024"),
    (group(node_tags={"1st": "x"}), "starts with a letter"),
    (group(network_tags=["a" * 64]), "must be up to 63"),
    (group(metadata={"startup-script": "ls"}), "GKE keeps this key for itself"),
    (group(metadata={"disable-legacy-endpoints": "false"}), "is always true"),
    (group(metadata={"k" * 128: ""}), "up to 127"),
    (group(metadata={"big": "é" * 20_000}), "longer than 32 KiB"),
    (group(machine_type="m7i.large"), "is not a Compute Engine machine type"),
    (group(disk_size_gb=9), "must be at least 10"),
    (group(max_pods_per_node=7), "must be at least 8"),
    (group(max_pods_per_node=257), "must be at most 256"),
    (group(machine_type="n4-standard-2", disk_type="pd-ssd"), "boot only from Hyperdisk"),
    (group(image_type="COS"), "must be 'cos_containerd' or 'ubuntu_containerd'"),
    (group(image_type="CONTAINER_VM"), "image_type"),
    (group(gpu={"type": "nvidia-l4"}), "attaches only to g2 machines"),
    (group(**T4, image_type="ubuntu_containerd"), "secure_boot = true: stops the GPU driver"),
    (
        group(
            machine_type="g2-standard-4",
            gpu={"type": "nvidia-l4", "driver": "LATEST"},
            image_type="ubuntu_containerd",
            secure_boot=False,
        ),
        "is not offered on Ubuntu",
    ),
    # Ranges
    (network(cidr="10.0.0.0/29"), "has 8 addresses, and the nodes need 9"),
    (network(pod_cidr="10.64.0.0/22") | group(count=6), "need 1792 at their peak"),
    (network(pod_cidr="10.64.0.0/22") | group(count=6), "use a /21 or wider"),
    (network(pod_cidr="10.64.0.0/22") | group(count=3, upgrade={"blue_green": {}}), "need 1536"),
    (network(pod_cidr="10.64.0.0/23") | group(count=3, max_pods_per_node=8), "need 768"),
    (network(pod_cidr="10.0.0.0/14"), "overlaps cidr"),
    (network(cidr="11.0.0.0/8"), "must be from /9 to /29"),
    (network(service_cidr="10.1.0.0/29"), "must be from /16 to /28"),
    (network(control_plane_cidr="172.16.0.0/27"), "must be a /28"),
    (network(control_plane_cidr="10.0.0.0/28"), "overlaps cidr"),
    (network(control_plane_cidr="172.16.0.0/28", private_nodes=False), "only with private_nodes"),
    # Existing networks
    (network(network_id="vpc"), "needs subnet_id"),
    (network(subnet_id="nodes"), "needs network_id"),
    (network(pod_range_name="pods"), "needs subnet_id"),
    (network(**OWN, service_range_name="services"), "needs pod_range_name"),
    (network(**OWN, host_project="example-host"), "needs pod_range_name"),
    (network(**OWN, grant_host_access=True), "needs host_project"),
    (network(**OWN, cidr="10.0.0.0/20"), "cannot be combined with subnet_id"),
    (network(**OWN, pod_range_name="pods", pod_cidr="10.64.0.0/16"), "combined with pod_range"),
    (network(**OWN, pod_range_name="pods", service_cidr="10.1.0.0/20"), "use service_range_name"),
    (
        network(
            network_id="projects/example/global/networks/vpc",
            subnet_id="nodes",
            pod_range_name="pods",
            host_project="example-host",
        ),
        "is not in host_project",
    ),
    (network(network_policy=False), "Dataplane V2 always enforces policies"),
    # Endpoints
    ({"api_access": {"public": False}} | network(private_nodes=False), "needs private nodes"),
    ({"api_access": {"public": False, "allowed_cidrs": ["8.8.8.0/24"]}}, "is a public range"),
    ({"api_access": {"public": False, "allowed_cidrs": ["0.0.0.0/0"]}}, "is a public range"),
    ({"api_access": {"allowed_cidrs": [f"8.8.{n}.0/24" for n in range(51)]}}, "GKE takes 50"),
    ({"api_access": {"allowed_cidrs": ["8.8.8.8/24"]}}, "write 8.8.8.0/24"),
    # Identity
    ({"admins": {"a": {"principal": "ada@example.com"}}}, "start it with user:"),
    ({"admins": {"a": {"principal": "allUsers"}}}, "is not an IAM member"),
    (
        {"node_service_account": "n@example.iam.gserviceaccount.com", "node_roles": []},
        "applies only to a node account that is made",
    ),
    (
        {
            "workload_identities": {
                "web": {
                    "namespace": "web",
                    "service_account": "web",
                    "roles": {"a": {"role": "roles/viewer"}, "b": {"role": "roles/viewer"}},
                }
            }
        },
        'roles.b = "roles/viewer on the project": repeats roles.a',
    ),
    ({"encryption": {"disk_key": f"{US_KEY}/cryptoKeyVersions/1"}}, "with no version"),
    # Maintenance
    (window(duration_hours=3), "must be at least 4"),
    (window(days=["sunday", "monday"], duration_hours=25), "lower it to 24"),
    (freeze(), "end: is required"),
    (freeze(end="2026-12-31"), "is before start"),
    (freeze(end="2027-04-01"), "lasts at most 90 days"),
    (freeze(until_end_of_support=True), "lasts at most 90 days"),
    (freeze(end="2027-01-02", until_end_of_support=True), "cannot be combined"),
    (freeze(end="2027-03-25"), "leave 32 hours open in 92 days"),
    (NO_CHANNEL | freeze(end="2027-01-02", scope="no_minor_upgrades"), "needs a release channel"),
    (
        {
            "maintenance": {
                "window": NIGHTLY,
                "exclusions": {n: {"start": "2027-01-01", "end": "2027-01-01"} for n in "abcd"},
            }
        },
        "GKE takes 3",
    ),
    # Autopilot
    ({"autopilot": True} | group(), "node_groups: does not go with autopilot"),
    ({"autopilot": True, "zones": ["us-east1-b"]}, "Google runs the nodes"),
    ({"autopilot": True, "auto_provisioning": True}, "auto_provisioning = true"),
    ({"autopilot": True, "resource_limits": {"cpu": {"max": 9}}}, "ResourceQuotas"),
    ({"autopilot": True, "location": "us-east1-b"}, "always regional"),
    ({"autopilot": True, "client_certificate": True}, "issues no certificate"),
    ({"autopilot": True} | NO_CHANNEL, "always on a channel"),
    ({"autopilot": True, "release_channel": "EXTENDED"}, "no extended support"),
    ({"autopilot": True} | network(dataplane_v2=False), "is always on with autopilot"),
]

WARNED = [
    (group(autoscaling={"min": 0, "max": 9, "initial": 4}), "which makes 6; write 6"),
    (group(labels={"cloud.google.com/team": "a"}), "GKE refuses some keys"),
    (group(taints=[{"key": "a", "effect": "NoSchedule"}]), "are all tainted"),
    (network(network_policy=True), "changing it later replaces the cluster"),
    ({"api_access": {"dns_endpoint": True, "allowed_cidrs": ["8.8.8.0/24"]}}, "IP endpoint only"),
    (window(days=["sunday"]), "opens 16 hours in 32 days"),
]

ACCEPTED = [
    {},
    {"releaseChannel": "STABLE", "tags": {"équipe": "données"}},
    {"location": "us-east1-b"} | group(count=1),
    group(count=4, zones=["us-east1-b", "us-east1-c"]),
    group(count=0),
    group(labels={"example.com/role": "web"}, metadata={"disable-legacy-endpoints": "true"}),
    NO_CHANNEL | group(version="1.33", management={"auto_repair": False}),
    network(pod_cidr="10.64.0.0/22") | group(count=15, max_pods_per_node=32),
    network(**OWN, pod_range_name="pods") | group(count=3000),
    in_europe(encryption={"disk_key": US_KEY.replace("us-east1", "global")}),
    {"api_access": {"public": False, "allowed_cidrs": ["10.0.0.0/8", "100.64.0.0/10"]}},
    freeze(end="2027-03-21"),
    freeze(until_end_of_support=True, scope="NO_MINOR_UPGRADES"),
    {"auto_provisioning": True, "node_groups": {}}
    | {"resource_limits": {"cpu": {"min": 2, "max": 9}, "memory_gb": {"max": 9}}},
]


@pytest.mark.parametrize(("options", "expected"), REFUSED, ids=[text for _, text in REFUSED])
def test_refused(options, expected):
    (line,) = refusal(GkeClusterArgs, options)
    assert expected in line


@pytest.mark.parametrize(("options", "expected"), WARNED, ids=[text for _, text in WARNED])
def test_warned(options, expected):
    (warning,) = GkeClusterArgs.parse(options).all_problems()
    assert expected in str(warning)


@pytest.mark.parametrize("options", ACCEPTED)
def test_accepted(options):
    assert GkeClusterArgs.review(options)[1] == []


@pytest.mark.parametrize(
    ("machine_type", "expected"),
    [
        ("e2-medium", (2, 4)),
        ("n1-highcpu-8", (8, 7.2)),
        ("c3-highmem-22-lssd", (22, 176)),
        ("n2-custom-6-12288", (6, 12)),
        ("m3-ultramem-32", (32, None)),
        ("a2-highgpu-1g", (None, None)),
    ],
)
def test_capacity_is_read_from_the_machine_type(machine_type, expected):
    assert capacity(machine_type) == expected


def test_exclusions_are_refused_exactly_when_some_92_days_have_under_48_open_hours():
    chance = random.Random(8)
    weekdays = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
    calendar = [date(2026, 9, 1) + timedelta(n) for n in range(550)]
    verdicts = set()
    for _ in range(80):
        days, hours = chance.sample(weekdays, chance.randint(1, 7)), chance.randint(4, 8)
        starts = chance.sample(range(120, 280), chance.randint(1, 3))
        spans = [(calendar[at], calendar[at + chance.randint(0, 50)]) for at in starts]
        is_open = [
            weekdays[day.weekday()] in days and not any(a <= day <= b for a, b in spans)
            for day in calendar
        ]
        is_enough = all(hours * sum(is_open[at : at + 92]) >= 48 for at in range(550 - 92))
        maintenance = {
            "window": {**NIGHTLY, "days": days, "duration_hours": hours},
            "exclusions": {str(a): {"start": str(a), "end": str(b)} for a, b in spans},
        }
        args, _ = GkeClusterArgs.review({"maintenance": maintenance})
        assert (args is not None) == is_enough, maintenance
        verdicts.add(is_enough)
    assert verdicts == {True, False}
