"""Resource groups, virtual networks and subnets."""

from ipaddress import IPv4Network

from pulumi_clusters.testing.azure.provider import IN_GROUP, RESOURCE_GROUP, AzureResource, require
from pulumi_clusters.testing.model import CloudError, Record
from pulumi_clusters.testing.properties import Properties, value_at

CLUSTER = "azure-native:containerservice:ManagedCluster"


class ResourceGroup(AzureResource):
    token = RESOURCE_GROUP
    path = IN_GROUP
    auto_named = "resourceGroupName"
    name_pattern = r"[\w().-]{0,89}[\w()-]"
    is_located = True
    seconds = 2


class VirtualNetwork(AzureResource):
    token = "azure-native:network:VirtualNetwork"
    path = IN_GROUP + "/providers/Microsoft.Network/virtualNetworks/{virtualNetworkName}"
    auto_named = "virtualNetworkName"
    name_pattern = r"[A-Za-z0-9][\w.-]{0,62}\w"
    is_located = True
    seconds = 6


class Subnet(AzureResource):
    token = "azure-native:network:Subnet"
    path = VirtualNetwork.path + "/subnets/{subnetName}"
    auto_named = "subnetName"
    seconds = 5

    def put(self, resource_id: str, body: Properties, live: Properties | None) -> Properties:
        network = require(self.account, VirtualNetwork.token, resource_id.rsplit("/", 2)[0])
        prefix = IPv4Network(body["addressPrefix"])
        spaces = map(IPv4Network, network.live["addressSpace"]["addressPrefixes"])
        if prefix.prefixlen > 29 or not any(map(prefix.subnet_of, spaces)):
            raise CloudError(f"NetcfgSubnetRangeOutsideVnet: {prefix}")
        if live and live["addressPrefix"] != body["addressPrefix"] and self._is_used(resource_id):
            raise CloudError(f"InUseSubnetCannotBeUpdated: {resource_id}")
        return body

    def delete(self, record: Record) -> None:
        if self._is_used(record.id):
            raise CloudError(f"InUseSubnetCannotBeDeleted: {record.id}")
        super().delete(record)

    def _is_used(self, subnet_id: str) -> bool:
        return any(
            subnet_id in value_at(cluster.live, "agentPoolProfiles.vnetSubnetID")
            for cluster in self.account.find(CLUSTER)
        )
