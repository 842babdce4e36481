"""The options of an AKS cluster's network and API server."""

from collections.abc import Iterator, Mapping
from ipaddress import IPv4Network
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from pulumi_clusters.aks.rules.network import api_access_problems, network_problems
from pulumi_clusters.aks.values import DnsZoneId, SubnetId
from pulumi_clusters.options.access import EntryName
from pulumi_clusters.options.base import Options
from pulumi_clusters.options.network import ApiAccessArgs
from pulumi_clusters.options.values import ANY_CASE, Cidr, Input
from pulumi_clusters.problems import Problem


class AksNetworkArgs(Options):
    """A virtual network made for the cluster, or subnets of your own."""

    unsupported: ClassVar[Mapping[str, str]] = {
        "vpc_id": "use subnet_id",
        "subnet_ids": "use subnet_id and group_subnets",
    }

    cidr: Cidr = Field(
        default="10.0.0.0/16",
        description="The range of the network that is made. Nodes take its first half.",
    )
    subnet_id: Input[SubnetId] | None = Field(
        default=None, description="An existing subnet for the nodes. It excludes `cidr`."
    )
    group_subnets: Mapping[EntryName, Input[SubnetId]] = Field(
        default_factory=dict,
        max_length=100,
        description="More subnets of the same network, by the name that a group's `subnet` gives.",
    )
    pod_cidr: Cidr = Field(
        default="10.244.0.0/16", description="The overlay's range. Each node takes a /24 of it."
    )
    pod_subnet_id: Input[SubnetId] | None = Field(
        default=None, description="Gives pods addresses in this subnet, in place of the overlay."
    )
    service_cidr: Cidr = Field(default="172.20.0.0/16", description="The range of Services.")
    dataplane: Annotated[Literal["cilium", "azure"], ANY_CASE] = Field(
        default="cilium", description="What routes pod traffic. Only Cilium enforces policies."
    )
    outbound_type: Annotated[
        Literal["load_balancer", "user_defined_routing", "user_assigned_nat_gateway"], ANY_CASE
    ] = Field(
        default="load_balancer",
        description="How nodes reach the internet: AKS's load balancer, or the route table or "
        "NAT gateway of your own subnets.",
    )

    @property
    def node_cidr(self) -> IPv4Network:
        """The nodes' subnet in a network that is made. The rest is left for the user's subnets."""
        return next(IPv4Network(self.cidr).subnets())

    def problems(self) -> Iterator[Problem]:
        return network_problems(self)


class AksApiAccessArgs(ApiAccessArgs):
    """Who can reach the API server, and how the kubeconfig logs in."""

    unsupported: ClassVar[Mapping[str, str]] = {
        "dns_endpoint": "every AKS endpoint has a DNS name, so remove it"
    }

    private_dns_zone_id: Input[DnsZoneId] | None = Field(
        default=None,
        description="For a private cluster: your own zone, in any subscription. Unset makes one.",
    )
    login: Literal["azurecli", "azd", "azurepipelines", "msi", "spn", "workloadidentity"] = Field(
        default="azurecli", description="Where kubelogin finds credentials. None of these prompts."
    )

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from api_access_problems(self)
