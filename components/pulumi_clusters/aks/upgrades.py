"""The moves of a control plane's version that AKS refuses."""

from collections.abc import Iterator

from pulumi_clusters.aks.rules.cluster import MAX_MINORS_BEHIND
from pulumi_clusters.changes.effects import Verdict, VersionStep, refused


def version_refusals(step: VersionStep) -> Iterator[Verdict]:
    running, wanted = step.running, step.wanted
    if not wanted.at_least(running):
        yield refused(
            "AKS cannot downgrade a control plane",
            f'set version to "{running.minor_release()}", or create a new cluster',
        )
    if wanted.minors_ahead_of(running) > 1 and not step.args.long_term_support:
        yield refused(
            "AKS upgrades one minor version at a time",
            f'deploy "{running.minor_release(1)}" first',
        )
    for name, nodes in step.groups.items():
        if wanted.minors_ahead_of(nodes) > MAX_MINORS_BEHIND:
            yield refused(
                f"group {name} runs {nodes.minor_release()}, "
                f"which would be more than {MAX_MINORS_BEHIND} minor versions behind",
                f'bring it to "{wanted.minor_release(-MAX_MINORS_BEHIND)}" or later first',
            )
