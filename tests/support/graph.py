"""Run a program under `CloudMocks`, and keep all that it registered."""

import asyncio
import contextvars
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import pulumi
from google.protobuf.json_format import MessageToDict
from pulumi.runtime.mocks import MockMonitor
from pulumi.runtime.stack import wait_for_rpcs

from pulumi_clusters.schema.components import CLUSTERS
from pulumi_clusters.testing import CloudMocks
from pulumi_clusters.testing.properties import from_wire


@dataclass
class Resource:
    urn: str
    token: str
    name: str
    id: str
    inputs: dict
    """By wire name, with secrets opened."""
    request: object
    """The engine's view: `protect`, `ignoreChanges`, `deleteBeforeReplace` and so on."""


@dataclass
class Graph:
    resources: list[Resource] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    outputs: dict = field(default_factory=dict)
    secret_outputs: set = field(default_factory=set)
    mocks: CloudMocks = field(default_factory=CloudMocks)

    def all(self, token):
        return [resource for resource in self.resources if resource.token == token]

    def one(self, token):
        (resource,) = self.all(token)
        return resource

    def __getitem__(self, name):
        (resource,) = (resource for resource in self.resources if resource.name == name)
        return resource

    def waits_for(self, resource):
        """The names of all that `resource` depends on, at any remove."""
        by_urn = {each.urn: each for each in self.resources}
        found, pending = set(), list(resource.request.dependencies)
        while pending:
            if (urn := pending.pop()) not in found:
                found.add(urn)
                pending += by_urn[urn].request.dependencies
        return {by_urn[urn].name for urn in found}


class Recorder(MockMonitor):
    def __init__(self, graph):
        super().__init__(graph.mocks)
        self.graph = graph

    def RegisterResource(self, request):  # noqa: N802
        response = super().RegisterResource(request)
        inputs = from_wire(MessageToDict(request.object))
        if request.type != "pulumi:pulumi:Stack":
            resource = Resource(
                response.urn, request.type, request.name, response.id, inputs, request
            )
            self.graph.resources.append(resource)
        return response


def record(
    program, *, config=None, project="clusters", stack="test", preview=False, recorder=Recorder
):
    """`program` may return a dict of Outputs, which becomes the graph's `outputs`."""
    graph = Graph()
    logger = logging.Logger("pulumi", logging.WARNING)
    logger.addFilter(lambda entry: graph.warnings.append(entry.getMessage()))

    async def run():
        pulumi.runtime.settings.reset_options(project=project, stack=stack)
        monitor = recorder(graph)
        pulumi.runtime.set_mocks(graph.mocks, project, stack, preview, logger, monitor)
        pulumi.runtime.set_all_config(config or {})
        try:
            outputs = program() or {}
        finally:
            await asyncio.sleep(0)  # Lets the registrations start.
            await wait_for_rpcs()
            await pulumi.runtime._callbacks._CallbackServicer.shutdown()
        for name, output in outputs.items():
            graph.outputs[name] = await output.future()
            if await output.is_secret():
                graph.secret_outputs.add(name)

    # Pulumi keeps its runtime in context variables and a thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(contextvars.Context().run, asyncio.run, run()).result()
    return graph


def record_cluster(cloud, args, *, name="prod", **settings):
    """`args` may be a function, for options that hold Outputs."""
    component = CLUSTERS[cloud].load()
    return record(lambda: component(name, args() if callable(args) else args).outputs, **settings)
