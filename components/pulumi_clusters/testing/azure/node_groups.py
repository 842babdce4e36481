"""The three resources that can carry a request to an agent pool's own endpoint."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from pulumi_clusters.testing.azure.cluster import ManagedCluster
from pulumi_clusters.testing.azure.pools import Pools
from pulumi_clusters.testing.azure.provider import IN_GROUP, AzureResource, require
from pulumi_clusters.testing.model import CloudError, Record
from pulumi_clusters.testing.properties import Properties, value_at

if TYPE_CHECKING:
    from pulumi_clusters.testing.account import Account

_SDK_API_VERSION = "2025-09-01"
_FIRST_TO_AUTOSCALE_VMS = "2026-05-01"


def _locate(account: "Account", pool_id: str) -> tuple[Pools, str]:
    cluster_id, kind, name = pool_id.rsplit("/", 2)
    if kind != "agentPools":
        raise CloudError(f"the stand-in clouds have no model of {pool_id}")
    cluster = require(account, ManagedCluster.token, cluster_id)
    return Pools(account, cluster.id, cluster.live), name


def _put_pool(account: "Account", pool_id: str, body: Properties, api_version: str) -> None:
    autoscales_vms = value_at(body, "virtualMachinesProfile.scale.autoscale")
    if autoscales_vms and api_version < _FIRST_TO_AUTOSCALE_VMS:
        raise CloudError(f"UnmarshalError: API version {api_version} has no field 'autoscale'")
    pools, name = _locate(account, pool_id)
    pools.put(name, body)


class AgentPool(AzureResource):
    token = "azure-native:containerservice:AgentPool"
    path = ManagedCluster.path + "/agentPools/{agentPoolName}"
    replaces: ClassVar[Sequence[str]] = ("vmSize", "gpuInstanceProfile")
    read_only = ManagedCluster.read_only
    seconds = 150

    def exists(self, resource_id: str) -> bool:
        pools, name = _locate(self.account, resource_id)
        return name in pools.by_name

    def put(self, resource_id: str, body: Properties, live: Properties | None) -> Properties:
        _put_pool(self.account, resource_id, body, _SDK_API_VERSION)
        return {}

    def observe(self, record: Record) -> Properties:
        pools, name = _locate(self.account, record.id)
        return {**record.live, **pools.observe(name)}

    def delete(self, record: Record) -> None:
        pools, name = _locate(self.account, record.id)
        pools.remove(name)


class UntypedResource(AgentPool):
    """Any resource at any API version. Only agent pools are modelled."""

    token = "azure-native:resources:Resource"
    path = (
        IN_GROUP
        + "/providers/{resourceProviderNamespace}/{parentResourcePath}"
        + "/{resourceType}/{resourceName}"
    )
    replaces = ()
    is_located = True
    read_only = frozenset({"name"})  # The provider cannot tell which properties are.

    def put(self, resource_id: str, body: Properties, live: Properties | None) -> Properties:
        _put_pool(self.account, resource_id, body["properties"], body["apiVersion"])
        return {}

    def observe(self, record: Record) -> Properties:
        pools, name = _locate(self.account, record.id)
        return {"name": name, "properties": pools.observe(name)}


class Deployment(AzureResource):
    """An ARM template. It PUTs its resources whether they exist or not, and never deletes them."""

    token = "azure-native:resources:Deployment"
    path = IN_GROUP + "/providers/Microsoft.Resources/deployments/{deploymentName}"
    name_pattern = r"[\w().-]{1,64}"
    seconds = 30

    def put(self, resource_id: str, body: Properties, live: Properties | None) -> Properties:
        request = body["properties"]
        if request["mode"] != "Incremental":
            raise CloudError("the stand-in clouds model only incremental deployments")
        group_id = resource_id.partition("/providers/")[0]
        for resource in _evaluate(request["template"]["resources"], request.get("parameters", {})):
            if not resource.get("condition", True):
                continue
            namespace, *types = resource["type"].split("/")
            path = "/".join(map("/".join, zip(types, resource["name"].split("/"), strict=True)))
            pool_id = f"{group_id}/providers/{namespace}/{path}"
            _put_pool(self.account, pool_id, resource["properties"], resource["apiVersion"])
        return {"properties": {"mode": request["mode"], "provisioningState": "Succeeded"}}


def _evaluate(template: Any, parameters: Properties) -> Any:
    """Any text of a template that stands in brackets is an expression."""
    if isinstance(template, dict):
        return {key: _evaluate(value, parameters) for key, value in template.items()}
    if isinstance(template, list):
        return [_evaluate(item, parameters) for item in template]
    if not (isinstance(template, str) and template.startswith("[") and template.endswith("]")):
        return template
    match = re.fullmatch(r"\[parameters\('(\w+)'\)\]", template)
    if not match or match[1] not in parameters:
        raise CloudError(f"InvalidTemplate: cannot evaluate {template}")
    return parameters[match[1]]["value"]
