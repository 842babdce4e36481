"""Everything that is judged for a cloud: its stack, the manual's examples, its scenarios."""

from functools import cache, partial

import yaml

from pulumi_clusters.clouds import CLOUDS
from pulumi_clusters.schema.components import CLUSTERS
from tests.conformance.shared_edits import SHARED_EDITS
from tests.scenarios import scenarios
from tests.support import docs
from tests.support.deployment import stack_file

COMPONENT = "prod"


def args_class(cloud):
    return CLOUDS[cloud].load("args", f"{CLOUDS[cloud].component}Args")


def effects(cloud):
    return CLOUDS[cloud].load("effects", "EFFECTS")


def errors(cloud, options):
    return [problem for problem in args_class(cloud).review(options)[1] if not problem.is_warning]


def program(cloud, options):
    component = CLUSTERS[cloud].load()
    return lambda: component(COMPONENT, options).outputs


@cache
def provider_settings(cloud):
    return {
        key: value for key, value in stack_file(cloud).items() if not key.startswith("clusters:")
    }


def edits(cloud):
    return [*scenarios(cloud).EDITS, *SHARED_EDITS]


def edited(cloud, edit):
    return edit.applied_to(scenarios(cloud).BASES[edit.base])


def published_programs(cloud):
    """What users copy, as (name, program, settings)."""
    files = {f"stacks/Pulumi.{cloud}.yaml": stack_file(cloud)}
    for example in docs.examples("yaml"):
        if "clusters:cluster" in example.code:
            files[example.place] = yaml.safe_load(example.code)["config"]
    for name, config in files.items():
        if config["clusters:cloud"] == cloud:
            settings = {key: value for key, value in config.items() if isinstance(value, str)}
            yield name, program(cloud, config["clusters:cluster"]), settings
    for example in docs.programs():
        if CLOUDS[cloud].component in example.code or CLOUDS[cloud].sdk in example.code:
            yield example.place, partial(_run, example), provider_settings(cloud)


def _run(example):
    """Its names are no outputs, so they are not returned."""
    example.run()
