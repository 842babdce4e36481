"""The options of AKS's cluster autoscaler."""

from typing import Annotated, Literal

from pydantic import Field

from pulumi_clusters.options.base import Options
from pulumi_clusters.options.values import ANY_CASE, Count, Flag, Number, Positive


class AksAutoscalerArgs(Options):
    """How all autoscaled groups are sized. The defaults are AKS's own."""

    expander: Annotated[Literal["random", "least_waste", "most_pods", "priority"], ANY_CASE] = (
        Field(default="random", description="Picks the group to grow when several would do.")
    )
    balance_similar_node_groups: Flag = Field(
        default=False, description="Keep like groups, such as one for each zone, at like sizes."
    )
    scan_interval_seconds: Positive = Field(
        default=10, description="How often sizes are reconsidered, in seconds."
    )
    new_pod_scale_up_delay_seconds: Count = Field(
        default=0, description="How old a pending pod must be to add a node, in seconds."
    )
    max_node_provision_minutes: Positive = Field(
        default=15, description="How long a new node may take to join, in minutes."
    )
    scale_down_delay_after_add_minutes: Count = Field(
        default=10, description="The pause in scale-down after a scale-up, in minutes."
    )
    scale_down_delay_after_delete_seconds: Count = Field(
        default=10, description="The pause in scale-down after a node is removed, in seconds."
    )
    scale_down_delay_after_failure_minutes: Count = Field(
        default=3, description="The pause after a failed scale-down, in minutes."
    )
    scale_down_unneeded_minutes: Count = Field(
        default=10, description="How long a node is unneeded before it goes, in minutes."
    )
    scale_down_unready_minutes: Count = Field(
        default=20, description="The same for a node that is not Ready, in minutes."
    )
    scale_down_utilization_threshold: Number = Field(
        default=0.5,
        ge=0,
        le=1,
        description="A node can go when less than this share of it is requested, from 0 to 1.",
    )
    ignore_daemonsets_utilization: Flag = Field(
        default=False, description="Leave DaemonSet pods out of that share."
    )
    max_graceful_termination_seconds: Count = Field(
        default=600, description="How long a node's pods may take to stop, in seconds."
    )
    max_empty_bulk_delete: Positive = Field(
        default=10, description="The most empty nodes removed at once."
    )
    max_total_unready_percentage: Count = Field(
        default=45, le=100, description="Scaling halts above this percentage of unready nodes."
    )
    ok_total_unready_count: Count = Field(
        default=3, description="Unready nodes that are tolerated whatever the percentage."
    )
    skip_nodes_with_local_storage: Flag = Field(
        default=False, description="Keep nodes whose pods use emptyDir or hostPath."
    )
    skip_nodes_with_system_pods: Flag = Field(
        default=True, description="Keep nodes that run kube-system pods, DaemonSets aside."
    )
