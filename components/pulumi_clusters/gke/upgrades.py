"""The moves of a control plane's version that GKE refuses."""

from collections.abc import Iterator

from pulumi_clusters.changes.effects import Verdict, VersionStep, refused
from pulumi_clusters.gke.releases import MAX_MINORS_BEHIND


def version_refusals(step: VersionStep) -> Iterator[Verdict]:
    running, wanted = step.running, step.wanted
    if not wanted.at_least(running):
        why = "GKE takes the version as a floor, and would ignore a lower one"
        yield refused(why, f'set it to "{running.minor_release()}"')
    elif wanted.minors_ahead_of(running) > 1:
        why = "the control plane moves one minor version at a time"
        yield refused(why, f'deploy "{running.minor_release(1)}" first')
    else:
        oldest = wanted.minor_release(-MAX_MINORS_BEHIND)
        for name, nodes in step.groups.items():
            if wanted.minors_ahead_of(nodes) > MAX_MINORS_BEHIND:
                why = f"group {name} runs {nodes.minor_release()}, which would trail too far"
                yield refused(why, f'deploy that group at "{oldest}" or later first')
