"""What Google Cloud's resources share, and the habits of the Terraform provider behind them."""

import re
from collections.abc import Sequence
from typing import ClassVar

from pulumi_clusters.testing.model import CloudError, Diff, ResourceModel
from pulumi_clusters.testing.properties import (
    UNKNOWN,
    Properties,
    differs,
    merged,
    nested,
    value_at,
    without_nulls,
)

CLUSTER = "gcp:container/cluster:Cluster"
NODE_POOL = "gcp:container/nodePool:NodePool"

DEFAULT_PROJECT = "example-project"
DEFAULT_REGION = "us-central1"
PROJECT_NUMBER = "123456789012"


class GoogleResource(ResourceModel):
    kept: ClassVar[Sequence[str]] = ()
    """Optional, computed inputs. Each is compared with the state, and stays when left out."""

    def check(self, name: str, old: Properties, new: Properties) -> Properties:
        return super().check(name, old, without_nulls(new))

    def diff(self, state: Properties, old: Properties, new: Properties) -> Diff:
        recorded = (nested(path, value_at(state, path)) for path in self.kept)
        return super().diff(state, merged(old, *recorded), self.with_kept(state, new))

    def with_kept(self, live: Properties, inputs: Properties) -> Properties:
        left_out = (path for path in self.kept if value_at(inputs, path) in (None, "", [], {}))
        found = {path: value for path in left_out if (value := value_at(live, path)) is not None}
        return merged(inputs, *(nested(path, value) for path, value in found.items()))

    def project(self, inputs: Properties) -> str:
        return str(inputs.get("project") or self.config.get("project") or DEFAULT_PROJECT)

    def claim(self, resource_id: str) -> str:
        require((self.token, resource_id) not in self.account.records, f"{resource_id} exists", 409)
        return resource_id


def require(condition: object, message: str, status: int = 400) -> None:
    if not condition:
        raise CloudError(f"googleapi: Error {status}: {message}")


def require_name(name: str, *, shortest: int = 1, longest: int) -> None:
    is_valid = (
        re.fullmatch(r"[a-z]([a-z0-9-]*[a-z0-9])?", name) and shortest <= len(name) <= longest
    )
    require(name == UNKNOWN or is_valid, f"{name!r} is not a name of {shortest} to {longest} chars")


def require_labels(labels: Properties | None) -> None:
    for key, value in (labels or {}).items():
        texts_pass = all(re.fullmatch(r"[\w-]{0,63}", t) and t == t.lower() for t in (key, value))
        require(texts_pass and key[:1].isalpha(), f"invalid resource label {key!r}")


def changed(old: Properties, new: Properties, *paths: str) -> bool:
    return any(differs(value_at(old, path), value_at(new, path)) for path in paths)


def region_of(location: str) -> str:
    return "-".join(location.split("-")[:2])
