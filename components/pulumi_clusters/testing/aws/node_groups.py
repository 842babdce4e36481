"""EKS managed node groups."""

import re

from pulumi_clusters.testing.aws import offerings
from pulumi_clusters.testing.aws.addons import Addon
from pulumi_clusters.testing.aws.base import NODE_GROUP, AwsResource, minor, region_of
from pulumi_clusters.testing.aws.identity import check_role
from pulumi_clusters.testing.aws.launch_templates import LaunchTemplate
from pulumi_clusters.testing.aws.network import is_cut_off, known_subnets
from pulumi_clusters.testing.fleet import Node, NodeTemplate
from pulumi_clusters.testing.model import CloudError, Record
from pulumi_clusters.testing.properties import Properties, differs, merged, value_at

_EFFECTS = {
    "NO_SCHEDULE": "NoSchedule",
    "NO_EXECUTE": "NoExecute",
    "PREFER_NO_SCHEDULE": "PreferNoSchedule",
}


class NodeGroup(AwsResource):
    token = NODE_GROUP
    auto_named = "nodeGroupName"
    prefix_limit = 37
    replaces = (
        *("amiType", "capacityType", "clusterName", "diskSize", "instanceTypes"),
        *("launchTemplate.id", "launchTemplate.name", "nodeGroupName", "nodeGroupNamePrefix"),
        *("nodeRoleArn", "remoteAccess", "subnetIds"),
    )
    sticky = (
        *("amiType", "capacityType", "instanceTypes", "launchTemplate.id", "launchTemplate.name"),
        *("releaseVersion", "version"),
    )
    unordered = ("subnetIds", "taints")
    seconds = 120

    def check(self, name: str, old: Properties, new: Properties) -> Properties:
        if value_at(new, "launchTemplate.id") and value_at(new, "launchTemplate.name"):
            raise CloudError("launch_template.0.id conflicts with launch_template.0.name")
        return super().check(name, old, new)

    def refresh(self, state: Properties, live: Properties, inputs: Properties) -> Properties:
        """A refresh reads back both the template's id and its name."""
        template = {"launchTemplate": live["launchTemplate"]} if "launchTemplate" in live else {}
        return {**super().refresh(state, live, inputs), **template}

    def create(self, inputs: Properties) -> tuple[str, Properties]:
        cluster, name = self.cluster(inputs), self.physical_name(inputs)
        self._check_new(cluster, inputs)
        defaults = {
            "amiType": "AL2023_x86_64_STANDARD",
            "capacityType": "ON_DEMAND",
            "instanceTypes": ["t3.medium"],
            "version": cluster["version"],
        }
        live = merged(defaults, inputs, {"nodeGroupName": name}, self._named_template(inputs))
        live.setdefault("releaseVersion", _newest_release(live))
        self._run(live, size=inputs["scalingConfig"]["desiredSize"])
        return f"{cluster['name']}:{name}", live

    def update(self, record: Record, old: Properties, new: Properties) -> Properties:
        """As the provider does it: any roll first, then the sizes, all three, if one changed."""
        live = self.observe(record)
        sizes = live["scalingConfig"]
        if differs(old["scalingConfig"], new["scalingConfig"]):
            sizes = new["scalingConfig"]
            _check_sizes(sizes)
        _check_labels(new)
        updated = super().update(record, old, self.completed(new, live))
        rolled_to = self._roll(live, old, new)
        software = rolled_to or {key: live[key] for key in ("version", "releaseVersion")}
        updated = {**updated, **software, "scalingConfig": sizes}
        self._run(updated, size=sizes["desiredSize"], roll=rolled_to is not None)
        return updated

    def observe(self, record: Record) -> Properties:
        size = self.fleet.size(record.live["clusterName"], record.live["nodeGroupName"])
        return merged(record.live, {"scalingConfig": {"desiredSize": size}})

    def delete(self, record: Record) -> None:
        self.fleet.remove(record.live["clusterName"], record.live["nodeGroupName"])

    def _check_new(self, cluster: Properties, inputs: Properties) -> None:
        _check_sizes(inputs["scalingConfig"])
        _check_labels(inputs)
        check_role(
            self.account, inputs["nodeRoleArn"], "ec2.amazonaws.com", "AmazonEKSWorkerNodePolicy"
        )
        if "launchTemplate" in inputs and {"diskSize", "remoteAccess"} & set(inputs):
            raise CloudError("InvalidParameterException: that belongs in the launch template")
        if inputs.get("amiType") == "CUSTOM" and {"version", "releaseVersion"} & set(inputs):
            raise CloudError("InvalidParameterException: a custom image takes no version")
        if inputs.get("version", cluster["version"]) != cluster["version"]:
            raise CloudError("InvalidParameterException: a new group takes the cluster's version")
        has_cni = cluster.get("bootstrapSelfManagedAddons", True) or self.account.find(
            Addon.token, clusterName=cluster["name"], addonName="vpc-cni"
        )
        subnets = known_subnets(self.account, inputs["subnetIds"])
        if not has_cni or any(is_cut_off(self.account, subnet) for subnet in subnets):
            raise CloudError("NodeCreationFailure: instances failed to join the cluster")

    def _named_template(self, inputs: Properties) -> Properties:
        """EKS answers with both the id and the name, whichever it was given."""
        if not (given := inputs.get("launchTemplate")):
            return {}
        for record in self.account.find(LaunchTemplate.token):
            if given.get("id") == record.id or given.get("name") == record.live["name"]:
                return {"launchTemplate": {"id": record.id, "name": record.live["name"]}}
        either = given.get("id", "").removeprefix("lt-") or given["name"]
        return {"launchTemplate": {"id": f"lt-{either}", "name": f"template-{either}", **given}}

    def _roll(self, live: Properties, old: Properties, new: Properties) -> Properties | None:
        """What UpdateNodegroupVersion leaves the nodes running, or None if it is not called."""
        sent = {
            path: value
            for path in ("version", "releaseVersion", "launchTemplate.version")
            if (value := value_at(new, path))
            not in (None, value_at(old, path), value_at(live, path))
        }
        if not sent:
            return None
        control_plane = self.cluster(live)["version"]
        version = sent.get("version") or control_plane
        if not minor(live["version"]) <= minor(version) <= minor(control_plane):
            raise CloudError(f"InvalidParameterException: the group cannot move to {version}")
        release = sent.get("releaseVersion") or _newest_release({**live, "version": version})
        return {"version": version, "releaseVersion": release}

    def _run(self, live: Properties, *, size: int, roll: bool = False) -> None:
        bounds = live["scalingConfig"]["minSize"], live["scalingConfig"]["maxSize"]
        self.fleet.run(
            live["clusterName"],
            live["nodeGroupName"],
            self._node_template(live),
            size=size,
            autoscaling=bounds if bounds[0] < bounds[1] else None,
            roll=roll,
        )

    def _node_template(self, live: Properties) -> NodeTemplate:
        region = region_of(self.config)
        subnets = known_subnets(self.account, live["subnetIds"])
        zones = sorted(subnet.live["availabilityZone"] for subnet in subnets) or [f"{region}a"]
        taints = [{**each, "effect": _EFFECTS[each["effect"]]} for each in live.get("taints", ())]

        def node(serial: int) -> Node:
            zone = zones[serial % len(zones)]
            labels = {
                **live.get("labels", {}),
                "eks.amazonaws.com/capacityType": live["capacityType"],
                "eks.amazonaws.com/nodegroup": live["nodeGroupName"],
                "kubernetes.io/arch": "arm64" if "ARM_64" in live["amiType"] else "amd64",
                "node.kubernetes.io/instance-type": live["instanceTypes"][0],
                "topology.kubernetes.io/zone": zone,
            }
            name = f"ip-10-0-{serial // 250}-{serial % 250 + 4}.{region}.compute.internal"
            kubelet = f"v{offerings.full_version(live['version'])}"
            return Node(name, f"aws:///{zone}/i-{serial:017x}", kubelet, labels, taints)

        return node


def _newest_release(group: Properties) -> str:
    is_bottlerocket = group["amiType"].startswith("BOTTLEROCKET")
    return offerings.newest_release(group["version"], is_bottlerocket=is_bottlerocket)


def _check_sizes(sizes: Properties) -> None:
    if (
        not 0 <= sizes["minSize"] <= sizes["desiredSize"] <= sizes["maxSize"]
        or not sizes["maxSize"]
    ):
        raise CloudError(f"InvalidParameterException: the sizes do not fit together: {sizes}")


def _check_labels(inputs: Properties) -> None:
    for key, value in inputs.get("labels", {}).items():
        is_reserved = re.match(r"(.*\.)?(kubernetes\.io|k8s\.io|eks\.amazonaws\.com)/", key)
        if is_reserved or len(key) > 63 or not 1 <= len(value) <= 63:
            raise CloudError(f"InvalidParameterException: the label {key} is not valid")
