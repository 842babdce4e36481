"""Edits that must not start: the cloud would reject or ignore them, or the cluster would go."""

import json
from collections.abc import Iterator
from dataclasses import replace

from pulumi_clusters.changes.edits import Edit, edits
from pulumi_clusters.changes.effects import Change, ChangeRules, Effect, VersionStep, refused
from pulumi_clusters.changes.history import History
from pulumi_clusters.changes.settings import Settings
from pulumi_clusters.versions import Version

_UNPROTECT = "undo it, or deploy deletion_protection: false on its own first"
_REFRESH = "If the cloud has upgraded the cluster by itself since, run `pulumi refresh` first"


def refusals(rules: ChangeRules, history: History, new: Settings) -> list[Edit]:
    if not history.baselines:
        return []
    *earlier, latest = (list(_refused(rules, old, new)) for old in history.baselines)
    # After a failed update, going on and going back must both stay possible.
    agreed = [
        edit
        for edit in latest
        if all(edit.change.path in {other.change.path for other in others} for others in earlier)
    ]
    return [*_refused_version(rules, history, new), *agreed]


def explain(refusal: Edit) -> str:
    permit = json.dumps(refusal.permit, ensure_ascii=False)
    note = refusal.verdict.note.removesuffix(".")
    return f"{refusal} is refused: {note}. To try it anyway, add {permit} to allow_changes."


def _refused(rules: ChangeRules, old: Settings, new: Settings) -> Iterator[Edit]:
    # The clouds' own protection flags must go off in an earlier update, or the groups are
    # deleted before the cluster's refusal comes.
    is_protected = old.args.deletion_protection or new.args.deletion_protection
    for edit in edits(rules.effects, old, new):
        if not edit.is_certain:
            continue  # The update asks again, once it knows the value.
        if edit.verdict.effect is Effect.REFUSED:
            yield edit
        elif edit.verdict.effect is Effect.REPLACES_CLUSTER and is_protected:
            note = f" ({edit.verdict.note})" if edit.verdict.note else ""
            why = f"it replaces the cluster{note}, which deletion_protection stops"
            yield replace(edit, verdict=refused(why, _UNPROTECT))


def _refused_version(rules: ChangeRules, history: History, new: Settings) -> Iterator[Edit]:
    running, wanted = history.version, new.args.version
    # An unchanged version is no downgrade, however far the cloud has moved by itself.
    if not running or not wanted or all(old.args.version == wanted for old in history.baselines):
        return
    if Version.parse(wanted).stands_for(running):
        return
    old = history.baselines[0].args
    groups = {
        name: Version.parse(group.version) if group.version else running
        for name, group in old.groups.items()
    }
    groups |= {name: version for name, version in (history.groups or {}).items() if version}
    change = Change(("version",), running.minor_release(), wanted, old, new.args)
    step = VersionStep(running, Version.parse(wanted), groups, new.args)
    for verdict in rules.version_refusals(step):
        yield Edit(change, replace(verdict, note=f"{verdict.note.removesuffix('.')}. {_REFRESH}"))
