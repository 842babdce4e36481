"""The wait as a component of its own, for any cluster."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pulumi
from pulumi import Output

from pulumi_clusters.engine_version import require_engine
from pulumi_clusters.hooks import resolve
from pulumi_clusters.readiness.args import ReadinessGateArgs
from pulumi_clusters.readiness.stash import progress_of, resolve_checks, waiting_stash
from pulumi_clusters.readiness.triggers import checks_trigger, server_fingerprint
from pulumi_clusters.readiness.wait import gate_stages, run_stages

if TYPE_CHECKING:
    from pulumi_clusters.readiness.dicts import ReadinessGateArgsDict


class ReadinessGate(pulumi.ComponentResource):
    """Holds back whatever depends on it until a cluster's objects meet its checks."""

    ready: Output[bool]
    """True once the wait has passed; unknown in a first preview."""

    def __init__(
        self,
        name: str,
        args: "ReadinessGateArgs | ReadinessGateArgsDict",
        opts: pulumi.ResourceOptions | None = None,
    ) -> None:
        gate = ReadinessGateArgs.parse(args)
        require_engine()
        super().__init__("clusters:index:ReadinessGate", name, None, opts)
        kubeconfig = Output.from_input(gate.kubeconfig)

        async def wait(_: Mapping[str, Any]) -> None:
            settings, secrets = await resolve_checks(gate)
            await run_stages(
                await resolve(kubeconfig),
                gate_stages(settings, secrets),
                secrets=secrets,
                on_progress=progress_of(self),
            )

        trigger = {
            "server": Output.unsecret(kubeconfig.apply(server_fingerprint)),
            "checks": checks_trigger(gate),
            "triggers": dict(gate.triggers),
        }
        stash = waiting_stash(f"{name}-ready", trigger, wait, pulumi.ResourceOptions(parent=self))
        self.ready = stash.id.apply(lambda _: True)
        self.register_outputs({"ready": self.ready})
