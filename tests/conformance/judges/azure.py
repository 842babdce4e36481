"""The judge for Azure: turn inputs into the request, and hold it against the API's own model."""

import re
from functools import cache
from inspect import getmodule, getsource
from typing import NamedTuple

import pulumi_azure_native
from jsonschema import Draft202012Validator, ValidationError, validators

from pulumi_clusters.testing.properties import without_nulls
from tests.conformance.findings import Finding
from tests.conformance.judges.azure_models import (
    INSTALLED_API_VERSION,
    NEWER_RELEASES,
    address_parts,
    body_schema,
)
from tests.conformance.judges.spelling import wire_name

_TYPED = "azure-native:containerservice:"
_GENERIC = "azure-native:resources:Resource"
_DEPLOYMENT = "azure-native:resources:Deployment"
_SERVICE = "Microsoft.ContainerService"
_KINDS = {
    "managedClusters": "ManagedCluster",
    "agentPools": "AgentPool",
    "maintenanceConfigurations": "MaintenanceConfiguration",
}


class _Request(NamedTuple):
    kind: str
    api_version: str
    names: list
    """The resource's parents and itself, from its resource group down."""
    fields: dict


def azure_findings(resource):
    """None for the resources of other services."""
    for request in _requests(resource.token, resource.inputs):
        if request.api_version not in (INSTALLED_API_VERSION, *NEWER_RELEASES):
            complaint = f"no model of API {request.api_version} is pinned in NEWER_RELEASES"
            yield Finding.about(resource, "", complaint)
            continue
        schema, parts = body_schema(request.api_version, request.kind), address_parts(request.kind)
        is_typed = resource.token.startswith(_TYPED)
        fields = without_nulls(request.fields)
        body = _body(schema, fields) if is_typed else fields
        address = dict(zip(parts, request.names, strict=True))
        for rules, value in ({"properties": parts}, address), (schema, body):
            validator = _Validator(rules, format_checker=_Validator.FORMAT_CHECKER)
            for error in validator.iter_errors(value):
                yield from _findings(resource, error, is_typed)


def _requests(token, inputs):
    if (kind := token.removeprefix(_TYPED)) in _KINDS.values():
        names = [inputs.pop(part, None) for part in address_parts(kind)]
        yield _Request(kind, _api_version(kind), names, inputs)
    elif token == _GENERIC and inputs.pop("resourceProviderNamespace") == _SERVICE:
        parents = inputs.pop("parentResourcePath").split("/")[1::2]
        names = [inputs.pop("resourceGroupName"), *parents, inputs.pop("resourceName")]
        yield _Request(_KINDS[inputs.pop("resourceType")], inputs.pop("apiVersion"), names, inputs)
    elif token == _DEPLOYMENT:
        parameters = inputs["properties"].get("parameters", {})
        for declared in inputs["properties"]["template"]["resources"]:
            fields = {key: _filled(value, parameters) for key, value in declared.items()}
            fields.pop("condition", None)  # A request that is held back today is judged too.
            service, *_, plural = fields.pop("type").split("/")
            if service == _SERVICE:
                names = [inputs["resourceGroupName"], *fields.pop("name").split("/")]
                yield _Request(_KINDS[plural], fields.pop("apiVersion"), names, fields)


def _filled(value, parameters):
    """A template's value, or the parameter that it refers to."""
    reference = isinstance(value, str) and re.fullmatch(r"\[parameters\('(\w+)'\)\]", value)
    return parameters[reference[1]]["value"] if reference else value


@cache
def _api_version(kind):
    """Pulumi's SDK states it only in a docstring."""
    source = getsource(getmodule(getattr(pulumi_azure_native.containerservice, kind)))
    return re.search(r"Uses Azure REST API version ([\w-]+)", source)[1]


def _body(schema, value):
    """Undo what Pulumi does to a body. Keys that the schema lacks stay, to be refused."""
    if isinstance(value, list) and schema.get("type") == "object":
        return {identity: {} for identity in value}
    if isinstance(value, list):
        return [_body(schema.get("items", {}), item) for item in value]
    if not isinstance(value, dict):
        return value
    if "properties" not in schema:
        return {k: _body(schema.get("additionalProperties", {}), v) for k, v in value.items()}
    fields = schema["properties"]
    # Pulumi lifts all that is under `properties` up a level.
    lifted = {wire_name(key) for key in fields.get("properties", {}).get("properties", {})}
    inner = {key: item for key, item in value.items() if key in lifted}
    outer = {key: item for key, item in value.items() if key not in lifted}
    if inner:
        outer["properties"] = inner
    names = {wire_name(name): name for name in fields}
    renamed = {names.get(key, key): item for key, item in outer.items()}
    return {key: _body(fields.get(key, {}), item) for key, item in renamed.items()}


def _findings(resource, error, is_typed):
    path = [step for step in error.path if isinstance(step, str)]
    if is_typed:
        path = [wire_name(step) for step in path if step != "properties"]
    if error.validator == "additionalProperties":
        for key in sorted(error.instance.keys() - error.schema["properties"].keys()):
            yield Finding.unknown(resource, ".".join([*path, key]))
    else:
        yield Finding.about(resource, ".".join(path), error.message)


def _read_only(*_):
    yield ValidationError("is read-only")


_Validator = validators.extend(Draft202012Validator, {"readOnly": _read_only})
