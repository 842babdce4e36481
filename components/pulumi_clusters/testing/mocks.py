"""Pulumi mocks that answer as the clouds do."""

from typing import Any

from pulumi.runtime import MockCallArgs, MockResourceArgs, Mocks
from pulumi.runtime.config import get_config

from pulumi_clusters.testing.account import Account, model_class
from pulumi_clusters.testing.model import CloudError
from pulumi_clusters.testing.properties import Properties, from_wire, merged

_PROVIDER_SETTINGS = ("region", "profile", "location", "subscriptionId", "project", "zone")


class CloudMocks(Mocks):
    """Answers every resource and function that the components use, and dials nothing.

    Resources that it has no model of get their inputs back as outputs. To answer other
    functions, override `call` and pass ours on to this class.
    """

    def __init__(self) -> None:
        self.account = Account()
        self.resources: list[MockResourceArgs] = []
        """Everything that was registered, in order."""
        self._components: set[tuple[str, str]] = set()
        self._provider_settings: dict[str, Properties] = {}

    def new_resource(self, args: MockResourceArgs) -> tuple[str | None, dict[str, Any]]:
        self.resources.append(args)
        if args.typ.startswith("clusters:"):
            self._start_afresh_on_repeat(args)
        if args.typ == "pulumi:index:Stash":
            return f"{args.name}-id", {**args.inputs, "output": args.inputs.get("input")}
        inputs = from_wire(args.inputs)
        if args.typ.startswith("pulumi:providers:"):
            self._provider_settings[f"{args.name}-id"] = inputs
        if args.typ.startswith("kubernetes:"):
            return f"{args.name}-id", merged(_server_defaults(args), args.inputs)
        if model_class(args.typ) is None or args.resource_id:
            return args.resource_id or f"{args.name}-id", args.inputs
        model = self.account.model(args.typ, self._settings(args.typ, args.provider))
        try:
            record = self.account.create(model, model.check(args.name, {}, inputs))
        except (CloudError, KeyError):
            # A user's own resource may rely on things made elsewhere, or on inputs with no model.
            if any(args.name.startswith(f"{name}-") for _, name in self._components):
                raise
            return f"{args.name}-id", args.inputs
        return record.id, record.live

    def call(self, args: MockCallArgs) -> tuple[dict[str, Any], list[tuple[str, str]]]:
        settings = self._settings(args.token, args.provider)
        return self.account.invoke(args.token, settings, from_wire(args.args)), []

    def _start_afresh_on_repeat(self, component: MockResourceArgs) -> None:
        """Tests often share one mock, and the cloud would refuse the same cluster twice."""
        if (component.typ, component.name) in self._components:
            self.account = Account()
            self._components.clear()
        self._components.add((component.typ, component.name))

    def _settings(self, token: str, provider: str | None) -> Properties:
        if provider:
            return self._provider_settings.get(provider.rpartition("::")[2], {})
        package = token.partition(":")[0]
        configured = {key: get_config(f"{package}:{key}") for key in _PROVIDER_SETTINGS}
        return {key: value for key, value in configured.items() if value}


def _server_defaults(args: MockResourceArgs) -> Properties:
    """What Kubernetes fills in, of the fields that the components' outputs read back."""
    defaults: Properties = {"metadata": {"name": args.name}}
    if args.typ.endswith(":HorizontalPodAutoscaler"):
        cpu = {"name": "cpu", "target": {"type": "Utilization", "averageUtilization": 80}}
        defaults["metadata"]["namespace"] = "default"
        defaults["spec"] = {"minReplicas": 1, "metrics": [{"type": "Resource", "resource": cpu}]}
    return defaults
