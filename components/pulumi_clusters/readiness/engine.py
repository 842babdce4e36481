"""Tie a cluster's waits to Pulumi's engine."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pulumi

from pulumi_clusters.hooks import resolve
from pulumi_clusters.readiness import triggers
from pulumi_clusters.readiness.args import ReadinessArgs
from pulumi_clusters.readiness.check_stages import check_stages
from pulumi_clusters.readiness.cluster_stages import cluster_stages
from pulumi_clusters.readiness.goals import goal_for
from pulumi_clusters.readiness.report import cluster_advice
from pulumi_clusters.readiness.stage import Stage
from pulumi_clusters.readiness.stash import progress_of, resolve_checks, waiting_stash
from pulumi_clusters.readiness.targets import GroupTarget, NodeScheme
from pulumi_clusters.readiness.wait import run_stages


@dataclass(frozen=True)
class ClusterWait:
    """The two waits of one cluster."""

    component: pulumi.ComponentResource
    settings: ReadinessArgs
    kubeconfig: pulumi.Output[str]
    cluster_identifier: pulumi.Output[str]
    version: str | None
    groups: Sequence[pulumi.Output[GroupTarget]]
    successor_sizes: Mapping[str, pulumi.Input[int]]
    """By group: the size that a replacement starts at. It moves, so it is no trigger."""
    scheme: NodeScheme
    is_private: bool

    def for_nodes(self, name: str, opts: pulumi.ResourceOptions) -> pulumi.Stash:
        """The API server, its version, and every group's nodes."""
        return waiting_stash(name, self._nodes_trigger, self._wait_for_nodes, opts)

    def for_checks(self, name: str, opts: pulumi.ResourceOptions) -> pulumi.Stash:
        """The user's checks. They run again whenever the nodes were waited for."""
        trigger: triggers.Trigger = {"cluster": self.cluster_identifier}
        if checks := triggers.checks_trigger(self.settings):
            trigger |= {"checks": checks, "nodes": self._nodes_trigger.apply(triggers.fingerprint)}
        return waiting_stash(name, trigger, self._wait_for_checks, opts)

    @cached_property
    def _nodes_trigger(self) -> pulumi.Output[triggers.Trigger]:
        return pulumi.Output.all(self.cluster_identifier, *self.groups).apply(
            lambda known: triggers.nodes_trigger(self.settings, known[0], self.version, known[1:])
        )

    async def _wait_for_nodes(self, recorded: Mapping[str, Any]) -> None:
        before = triggers.recorded_groups(recorded, await resolve(self.cluster_identifier))
        sizes = await resolve(dict(self.successor_sizes))
        goals = [
            goal_for(group, before.get(group.name), self.scheme, int(sizes.get(group.name) or 0))
            for group in await resolve(list(self.groups))
        ]
        await self._run(list(cluster_stages(self.settings, self.version, self.scheme, goals)))

    async def _wait_for_checks(self, _: Mapping[str, Any]) -> None:
        if not self.settings.active_checks():
            return
        settings, secrets = await resolve_checks(self.settings)
        await self._run(list(check_stages(settings, "readiness.checks", secrets)), secrets)

    async def _run(self, stages: Sequence[Stage], secrets: Sequence[str] = ()) -> None:
        await run_stages(
            await resolve(self.kubeconfig),
            stages,
            advice=cluster_advice(self.scheme.access_hint, is_private=self.is_private),
            secrets=secrets,
            on_progress=progress_of(self.component),
        )
