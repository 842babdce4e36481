"""Stop the two updates that the provider gets wrong when the state lags behind GKE.

It decides from the state alone whether to resize a pool or to upgrade the control plane.
"""

import pulumi
import pulumi_gcp as gcp

from pulumi_clusters.gke.live_pools import pool_size
from pulumi_clusters.gke.releases import is_release_of, release_order
from pulumi_clusters.hooks import before_update, resolve
from pulumi_clusters.options.node_group import GROUP_LABEL
from pulumi_clusters.scope import Scope

_REFRESH = "run `pulumi refresh` first"


def resize_check(scope: Scope) -> pulumi.ResourceOptions:
    """For pools. When autoscaling ends, the state may happen to hold the new count already."""

    async def check(step: pulumi.ResourceHookArgs) -> None:
        state, per_zone = step.old_outputs or {}, (step.new_inputs or {}).get("nodeCount")
        if not state.get("autoscaling") or per_zone is None or per_zone != state["nodeCount"]:
            return
        zones = state["instanceGroupUrls"]
        wanted, live = int(per_zone) * len(zones), await resolve(pool_size(scope, zones))
        if live == wanted:
            return
        group = await resolve(state["nodeConfig"]["labels"][GROUP_LABEL])
        why, fix = "the state does not show", _REFRESH
        if live // len(zones) == per_zone:
            why = f"the provider rounds down to {wanted}"
            fix = f"deploy a count of {wanted + len(zones)} first"
        raise pulumi.RunError(
            f"node_groups.{group}.count: {wanted} is refused: the autoscaler has left "
            f"{live} nodes, which {why}, so nothing would be resized; {fix}"
        )

    return before_update(scope.name("resize-check"), check)


def downgrade_check(scope: Scope, wanted: str | None) -> pulumi.ResourceOptions:
    """For the cluster. What looks like an upgrade may be a version that GKE has already passed."""

    async def check(step: pulumi.ResourceHookArgs) -> None:
        state = step.old_outputs or {}
        if not wanted or release_order(state["masterVersion"]) >= release_order(wanted):
            return
        place = {key: await resolve(state[key]) for key in ("name", "location", "project")}
        found = gcp.container.get_cluster_output(**place, opts=scope.invoke_options())
        live = await resolve(found.master_version)
        if release_order(live) > release_order(wanted) and not is_release_of(live, wanted):
            raise pulumi.RunError(
                f"version: {wanted} is refused: GKE has upgraded the control plane to {live}, "
                f"which the state does not show, so this would be a downgrade; {_REFRESH}"
            )

    return before_update(scope.name("downgrade-check"), check)
