"""`CloudMocks` in a user's tests, beside resources of the user's own."""

import pulumi_aws as aws
import pulumi_azure_native as azure
import pytest

from pulumi_clusters import AksCluster, EksCluster
from pulumi_clusters.testing.model import CloudError
from tests.support.graph import record


def test_a_cluster_goes_into_a_group_and_a_subnet_that_the_provider_names():
    def program():
        group = azure.resources.ResourceGroup("prod-home")
        home = {"resource_group_name": group.name}
        space = {"address_prefixes": ["10.9.0.0/16"]}
        network = azure.network.VirtualNetwork("hub", address_space=space, **home)
        subnet = azure.network.Subnet(
            "nodes", virtual_network_name=network.name, address_prefix="10.9.0.0/24", **home
        )
        options = {"resource_group": group.name, "network": {"subnet_id": subnet.id}}
        return AksCluster("prod", {"version": "1.35", **options}).outputs

    outputs = record(program).outputs
    assert outputs["resource_group"].startswith("prod-home")
    assert outputs["subnet_id"].endswith("/subnets/nodes")


def test_a_resource_beyond_the_models_gets_its_inputs_back():
    def program():
        entry = aws.eks.AccessEntry("reader", cluster_name="elsewhere", principal_arn="arn")
        subnet = aws.ec2.Subnet("v6", vpc_id="vpc-1", ipv6_cidr_block="2001:db8::/64")
        return {"cluster": entry.cluster_name, "range": subnet.ipv6_cidr_block}

    assert record(program).outputs == {"cluster": "elsewhere", "range": "2001:db8::/64"}


def test_what_the_cloud_refuses_a_child_is_still_an_error():
    def program():
        EksCluster("prod", {"version": "1.35"})
        aws.eks.AccessEntry("prod-reader", cluster_name="elsewhere", principal_arn="arn")

    with pytest.raises(CloudError, match="no cluster elsewhere"):
        record(program)
