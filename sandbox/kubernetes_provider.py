"""A stand-in for Pulumi's Kubernetes provider that applies manifests to the real API server."""

import json
import secrets
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, ClassVar

from pulumi_clusters.testing.account import Account
from pulumi_clusters.testing.model import CloudError, Diff, Record, ResourceModel
from pulumi_clusters.testing.properties import UNKNOWN, Properties, merged, projected, value_at
from sandbox.kubernetes_client import KubernetesClient
from sandbox.provider import StandInProvider

_AUTO_NAMED = "pulumi.com/autonamed"
_CREATOR = "pulumi-kubernetes"
_APPLY = "application/apply-patch+yaml"
_MERGE = "application/merge-patch+json"

_homes: dict[str, tuple[Account, str]] = {}
"""By UID, the account and endpoint that an object was made through. One API server stands behind
every cluster, past and present, so another cluster's object gives way instead of clashing.
"""


class KubernetesObject(ResourceModel):
    """Any kind. It is created with a POST, which refuses one that exists, and then applied.

    Its id is its field manager.
    """

    replaces: ClassVar[Sequence[str]] = (
        "metadata.name",
        "metadata.namespace",
        "spec.selector",
        "roleRef",
    )
    connect: Callable[[], KubernetesClient]

    def check(self, name: str, old: Properties, new: Properties) -> Properties:
        if new.get("metadata") == UNKNOWN or value_at(new, "metadata.name"):
            return new
        invented = value_at(old, "metadata.name") if _is_auto_named(old) else None
        metadata = {
            "name": invented or f"{name}-{secrets.token_hex(4)}",
            "annotations": {_AUTO_NAMED: "true"},
        }
        return merged(new, {"metadata": metadata})

    def diff(self, state: Properties, old: Properties, new: Properties) -> Diff:
        """Against what the server stored, so a value that it respells differs for ever."""
        keeps_place = _place(old) == _place(new) and not _is_auto_named(new)
        return super().diff(state, projected(state, old), new)._replace(delete_first=keeps_place)

    def create(self, inputs: Properties) -> tuple[str, Properties]:
        found = self.connect().find(inputs)
        if found and self._is_another_clusters(found):
            self._remove(found)
            found = {}
        manager = f"{_CREATOR}-{secrets.token_hex(4)}"
        stored = self._write_first(manager, inputs)
        if not found:
            _homes[stored["metadata"]["uid"]] = self._home
        return manager, stored

    def update(self, record: Record, old: Properties, new: Properties) -> Properties:
        api = self.connect()
        # The provider takes over what it created, so that a removed field is really removed.
        owners = value_at(api.find(new), "metadata.managedFields") or []
        for owner in owners:
            if owner["manager"] == _CREATOR:
                owner.update(manager=record.id, operation="Apply")
                api.request("PATCH", api.path(new), {"metadata": {"managedFields": owners}}, _MERGE)
        return self._apply(record.id, new)

    def observe(self, record: Record) -> Properties:
        return self.connect().find(record.live)

    def delete(self, record: Record) -> None:
        found = self.observe(record)
        if found and not self._is_another_clusters(found):
            self._remove(found)

    def _write_first(self, manager: str, manifest: Properties) -> Properties:
        api = self.connect()
        collection = api.path(manifest).rpartition("/")[0]
        return dict(api.request("POST", collection + _query(_CREATOR), manifest))

    def _apply(self, manager: str, manifest: Properties) -> Properties:
        api = self.connect()
        path = api.path(manifest) + _query(manager)
        return dict(api.request("PATCH", path, manifest, _APPLY))

    def _remove(self, found: Properties) -> None:
        api = self.connect()
        left = api.request("DELETE", api.path(found))
        if left["kind"] == "Namespace":  # No controller runs that would let it go.
            api.request("PUT", f"{api.path(found)}/finalize", {**left, "spec": {"finalizers": []}})

    @property
    def _home(self) -> tuple[Account, str]:
        return self.account, self.connect().server

    def _is_another_clusters(self, found: Properties) -> bool:
        return _homes.get(found["metadata"]["uid"], self._home) != self._home


class KubernetesPatch(KubernetesObject):
    """Some fields of an object. Applying them makes the object if it is missing."""

    replaces = ("metadata.name", "metadata.namespace")

    def update(self, record: Record, old: Properties, new: Properties) -> Properties:
        return self._apply(record.id, new)

    def delete(self, record: Record) -> None:
        """Gives up the fields, and leaves the object."""
        bare = {key: record.live[key] for key in ("apiVersion", "kind")}
        self._apply(record.id, {**bare, "metadata": _place(record.live)})

    def _write_first(self, manager: str, manifest: Properties) -> Properties:
        return self._apply(manager, manifest)


class KubernetesProvider(StandInProvider):
    settings = ("kubeconfig", "clusterIdentifier")

    def __init__(self, account: Account, version: str) -> None:
        super().__init__(account, version)
        self._connect = cache(self._log_in)

    def model(self, token: str) -> ResourceModel:
        base = KubernetesPatch if token.endswith("Patch") else KubernetesObject
        members = {"token": token, "connect": staticmethod(self._connect)}
        kind: type[ResourceModel] = type("Kind", (base,), members)
        return kind(self.account, self.config)

    def replacing_settings(self, old: Properties, new: Properties) -> list[str]:
        if old.get("clusterIdentifier") and new.get("clusterIdentifier"):
            is_same = old["clusterIdentifier"] == new["clusterIdentifier"]
            return [] if is_same else ["clusterIdentifier"]
        return [] if _cluster_entries(old) == _cluster_entries(new) else ["kubeconfig"]

    def _log_in(self) -> KubernetesClient:
        if "kubeconfig" not in self.config:
            raise CloudError(
                "the sandbox has no ambient cluster; pass a provider with a kubeconfig"
            )
        return KubernetesClient(self.config["kubeconfig"])


def _is_auto_named(manifest: Properties) -> bool:
    return _AUTO_NAMED in (value_at(manifest, "metadata.annotations") or ())


def _place(manifest: Properties) -> Properties:
    return {key: value_at(manifest, f"metadata.{key}") for key in ("name", "namespace")}


def _query(manager: str) -> str:
    return f"?fieldManager={manager}&fieldValidation=Strict"


def _cluster_entries(settings: Properties) -> Any:
    kubeconfig = settings.get("kubeconfig", UNKNOWN)
    return kubeconfig if kubeconfig == UNKNOWN else json.loads(kubeconfig)["clusters"]
