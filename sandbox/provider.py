"""Speak Pulumi's provider protocol on behalf of a resource model.

It is written on the protocol itself, since the SDK's provider class hides a resource's old
inputs, and the real providers' diffs and updates depend on them.
"""

import functools
import json
import traceback
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

import grpc
from google.protobuf.empty_pb2 import Empty
from google.protobuf.json_format import MessageToDict, ParseDict
from google.protobuf.struct_pb2 import Struct
from pulumi.runtime.proto import plugin_pb2, provider_pb2_grpc
from pulumi.runtime.proto import provider_pb2 as pb

from pulumi_clusters.testing.account import Account
from pulumi_clusters.testing.model import CloudError, Diff, ResourceModel
from pulumi_clusters.testing.properties import Properties, differs, from_wire

Response = TypeVar("Response")


def _rpc(method: Callable[[Any, Any], Response]) -> Callable[..., Any]:
    @functools.wraps(method)
    def answer(self: Any, request: Any, context: grpc.ServicerContext) -> Response:
        try:
            return method(self, request)
        except CloudError as error:
            context.abort(grpc.StatusCode.UNKNOWN, str(error))
        except Exception:
            context.abort(
                grpc.StatusCode.INTERNAL, f"a fault in a stand-in:\n{traceback.format_exc()}"
            )

    return answer


def _read(struct: Struct) -> Properties:
    return dict(from_wire(MessageToDict(struct)))


def _write(properties: Properties) -> Struct:
    return ParseDict(properties, Struct())


def _diff_response(diff: Diff) -> pb.DiffResponse:
    kinds = dict.fromkeys(diff.changed, pb.PropertyDiff.UPDATE)
    kinds |= dict.fromkeys(diff.replaced_by, pb.PropertyDiff.UPDATE_REPLACE)
    return pb.DiffResponse(
        changes=pb.DiffResponse.DIFF_SOME if kinds else pb.DiffResponse.DIFF_NONE,
        diffs=kinds,
        replaces=sorted(set(diff.replaced_by)),
        deleteBeforeReplace=diff.delete_first,
        detailedDiff={
            key: pb.PropertyDiff(kind=kind, inputDiff=True) for key, kind in kinds.items()
        },
        hasDetailedDiff=True,
    )


class StandInProvider(provider_pb2_grpc.ResourceProviderServicer):
    """One instance of a cloud's provider, with its own settings."""

    settings: ClassVar[Sequence[str]] = ()
    """Those that its schema lists."""

    def __init__(self, account: Account, version: str) -> None:
        self.account = account
        self.version = version
        self.name = ""
        self.config: Properties = {}

    def model(self, token: str) -> ResourceModel:
        return self.account.model(token, self.config)

    def replacing_settings(self, old: Properties, new: Properties) -> list[str]:
        """The changed settings that replace the provider, and so all its resources."""
        return []

    def Handshake(self, request: Any, context: grpc.ServicerContext) -> Any:
        context.abort(grpc.StatusCode.UNIMPLEMENTED, "Configure says all that is needed")

    @_rpc
    def GetPluginInfo(self, request: Empty) -> plugin_pb2.PluginInfo:
        return plugin_pb2.PluginInfo(version=self.version)

    @_rpc
    def GetSchema(self, request: pb.GetSchemaRequest) -> pb.GetSchemaResponse:
        """Asked for when another package's schema, or a YAML program, refers to this provider."""
        inputs = {setting: {"type": "string"} for setting in self.settings}
        schema = {"name": self.name, "version": self.version}
        return pb.GetSchemaResponse(
            schema=json.dumps({**schema, "provider": {"inputProperties": inputs}})
        )

    @_rpc
    def CheckConfig(self, request: pb.CheckRequest) -> pb.CheckResponse:
        return pb.CheckResponse(inputs=request.news)

    @_rpc
    def DiffConfig(self, request: pb.DiffRequest) -> pb.DiffResponse:
        old, new = _read(request.old_inputs), _read(request.news)
        keys = (key for key in sorted({*old, *new}) if not key.startswith("__"))
        changed = [key for key in keys if differs(old.get(key), new.get(key))]
        return _diff_response(Diff(changed, self.replacing_settings(old, new), delete_first=False))

    @_rpc
    def Configure(self, request: pb.ConfigureRequest) -> pb.ConfigureResponse:
        self.config = _read(request.args)
        # It marks no output as secret, so a test sees only the secrecy that the program asks for.
        return pb.ConfigureResponse(acceptSecrets=False, supportsPreview=True)

    @_rpc
    def Invoke(self, request: pb.InvokeRequest) -> pb.InvokeResponse:
        response = pb.InvokeResponse()
        answer = self.account.invoke(request.tok, self.config, _read(request.args))
        getattr(response, "return").CopyFrom(_write(answer))
        return response

    @_rpc
    def Check(self, request: pb.CheckRequest) -> pb.CheckResponse:
        model = self.model(request.type)
        inputs = model.check(request.name, _read(request.olds), _read(request.news))
        return pb.CheckResponse(inputs=_write(inputs))

    @_rpc
    def Diff(self, request: pb.DiffRequest) -> pb.DiffResponse:
        properties = map(_read, (request.olds, request.old_inputs, request.news))
        return _diff_response(self.model(request.type).diff(*properties))

    @_rpc
    def Create(self, request: pb.CreateRequest) -> pb.CreateResponse:
        model, inputs = self.model(request.type), _read(request.properties)
        if request.preview:
            return pb.CreateResponse(properties=_write(model.preview(None, inputs)))
        record = self.account.create(model, inputs)
        return pb.CreateResponse(id=record.id, properties=_write(record.live))

    @_rpc
    def Update(self, request: pb.UpdateRequest) -> pb.UpdateResponse:
        model, new = self.model(request.type), _read(request.news)
        if request.preview:
            outputs = model.preview(_read(request.olds), new)
        else:
            outputs = self.account.update(model, request.id, _read(request.old_inputs), new)
        return pb.UpdateResponse(properties=_write(outputs))

    @_rpc
    def Read(self, request: pb.ReadRequest) -> pb.ReadResponse:
        model = self.model(request.type)
        live = self.account.read(model, request.id)
        if not live:
            return pb.ReadResponse()
        inputs = model.refresh(_read(request.properties), live, _read(request.inputs))
        return pb.ReadResponse(id=request.id, properties=_write(live), inputs=_write(inputs))

    @_rpc
    def Delete(self, request: pb.DeleteRequest) -> Empty:
        self.account.delete(self.model(request.type), request.id)
        return Empty()

    @_rpc
    def Cancel(self, request: Empty) -> Empty:
        return Empty()
