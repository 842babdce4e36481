"""The Pulumi package schema, from which `pulumi package add` generates an SDK."""

from importlib import metadata
from typing import Any

from pulumi_clusters.options.base import Options
from pulumi_clusters.plugin.values import sdk_default
from pulumi_clusters.schema.components import COMPONENTS, PACKAGE, Component
from pulumi_clusters.schema.outputs import describe_outputs
from pulumi_clusters.schema.tree import (
    Block,
    Choice,
    Kind,
    ListOf,
    MapOf,
    Member,
    Scalar,
    Value,
)

Schema = dict[str, Any]

_KUBERNETES_VERSION = metadata.version("pulumi-kubernetes")
_LANGUAGES: dict[str, Schema] = {
    # The .NET and Java generators do not read the schema's own `dependencies`.
    "csharp": {"packageReferences": {"Pulumi.Kubernetes": _KUBERNETES_VERSION}},
    # Without these, the Go SDK lacks the types of plain map values and does not compile.
    "go": {"generateExtraInputTypes": True, "disableObjectDefaults": True},
    "java": {"dependencies": {"com.pulumi:kubernetes": _KUBERNETES_VERSION}},
    "nodejs": {},
    "python": {},
}
_SPECIAL_KINDS: dict[Kind, Schema] = {
    Kind.ANY: {"$ref": "pulumi.json#/Any"},
    Kind.COUNT_OR_PERCENTAGE: {"type": "string"},
    Kind.LITERAL: {"type": "string"},
    Kind.QUANTITY: {"type": "string"},
    Kind.KUBERNETES_PROVIDER: {"$ref": f"/kubernetes/v{_KUBERNETES_VERSION}/schema.json#/provider"},
}


def package_schema() -> Schema:
    distribution = metadata.metadata("pulumi-clusters")
    writer = _Writer()
    resources = {component.token: writer.resource(component) for component in COMPONENTS}
    return {
        "name": PACKAGE,
        "version": distribution["Version"],
        "description": distribution["Summary"],
        "license": "Apache-2.0",
        "dependencies": [{"name": "kubernetes", "version": _KUBERNETES_VERSION}],
        "language": {
            name: {"respectSchemaVersion": True, **own} for name, own in _LANGUAGES.items()
        },
        "resources": resources,
        "types": writer.types,
    }


class _Writer:
    def __init__(self) -> None:
        self.types: dict[str, Schema] = {}
        """The named types that the resources so far refer to."""

    def resource(self, component: Component) -> Schema:
        inputs = self._object(component.options)
        return {
            "isComponent": True,
            **self._object(describe_outputs(component.load())),
            "inputProperties": inputs["properties"],
            "requiredInputs": inputs["required"],
        }

    def _object(self, block: Block) -> Schema:
        return {
            "type": "object",
            "description": block.description,
            "properties": {each.camel_name: self._property(block, each) for each in block.members},
            "required": [each.camel_name for each in block.members if each.required],
        }

    def _property(self, block: Block, member: Member) -> Schema:
        name = _type_name(block) + member.name.title().replace("_", "")
        is_option = issubclass(block.source, Options)
        schema = {"description": member.description, **self._type(member.value, name, is_option)}
        if (default := sdk_default(member)) is not None:
            schema["default"] = default
        return schema

    def _type(self, value: Value, enum_name: str, is_option: bool) -> Schema:
        schema: Schema
        match value:
            case Scalar(kind):
                schema = _SPECIAL_KINDS.get(kind, {"type": kind.value})
            case Choice(values):
                choices = [{"value": each} for each in values]
                schema = self._named(enum_name, {"type": "string", "enum": choices})
            case ListOf(item):
                schema = {"type": "array", "items": self._type(item, enum_name, is_option)}
            case MapOf(item):
                items = self._type(item, enum_name, is_option)
                schema = {"type": "object", "additionalProperties": items}
            case Block():
                schema = self._named(_type_name(value), self._object(value))
        return {**schema, "plain": True} if is_option and not value.takes_output else schema

    def _named(self, name: str, schema: Schema) -> Schema:
        token = f"{PACKAGE}:index:{name}"
        if self.types.setdefault(token, schema) != schema:
            raise TypeError(f"two different types would both be called {name}")
        return {"$ref": f"#/types/{token}"}


def _type_name(block: Block) -> str:
    """The SDK generators add `Args` and `Output` to names themselves."""
    if block.name.endswith("Output"):
        return f"Deployed{block.name.removesuffix('Output')}"
    return block.name.removesuffix("Args")
