import json
import re

from tests.support.sdk import schema


def resource(name):
    return schema()["resources"][f"clusters:index:{name}"]


def named_type(name):
    return schema()["types"][f"clusters:index:{name}"]


def test_all_five_components_are_there():
    assert [token.rpartition(":")[2] for token in schema()["resources"]] == [
        "EksCluster",
        "AksCluster",
        "GkeCluster",
        "ReadinessGate",
        "HorizontalPodAutoscaler",
    ]


def test_every_property_is_described_and_in_camel_case():
    for owner in (*schema()["resources"].values(), *schema()["types"].values()):
        for kind in ("properties", "inputProperties"):
            for name, declared in owner.get(kind, {}).items():
                assert re.fullmatch("[a-z][A-Za-z0-9]*", name)
                assert declared["description"], name


def test_defaults_enums_and_required_options_are_kept():
    assert resource("EksCluster")["inputProperties"]["deletionProtection"]["default"] is True
    assert named_type("Taint")["required"] == ["key", "effect"]
    effects = [choice["value"] for choice in named_type("TaintEffect")["enum"]]
    assert effects == ["NoSchedule", "PreferNoSchedule", "NoExecute"]
    assert resource("HorizontalPodAutoscaler")["requiredInputs"] == ["maxReplicas", "target"]


def test_only_what_takes_an_output_in_python_takes_one_elsewhere():
    inputs = resource("EksCluster")["inputProperties"]
    assert inputs["tags"]["plain"]
    assert inputs["tags"]["additionalProperties"] == {"type": "string"}
    assert inputs["nodeGroups"]["additionalProperties"]["plain"]
    assert "plain" not in json.dumps(named_type("ApiAccess")["properties"]["allowedCidrs"])


def test_outputs_include_the_provider_and_leave_out_the_children():
    outputs = resource("GkeCluster")["properties"]
    assert re.fullmatch(r"/kubernetes/v[\d.]+/schema.json#/provider", outputs["provider"]["$ref"])
    assert not {"outputs", "controlPlane", "nodeGroupResources"} & set(outputs)
    assert set(outputs) - set(resource("GkeCluster")["required"]) >= {"clientKey"}
    assert "plain" not in json.dumps(named_type("DeployedNodeGroup"))


def test_no_name_collides_with_one_that_a_generator_derives():
    tokens = {*schema()["types"], *schema()["resources"]}
    suffixes = ("Args", "Input", "Output", "Array", "Map", "Ptr")
    assert not tokens & {token + suffix for token in tokens for suffix in suffixes}
    assert not set(schema()["types"]) & set(schema()["resources"])


def test_each_sdk_depends_on_the_package_that_has_the_providers_class():
    ((name, version),) = (each.values() for each in schema()["dependencies"])
    languages = schema()["language"]
    assert name == "kubernetes"
    assert languages["csharp"]["packageReferences"] == {"Pulumi.Kubernetes": version}
    assert languages["java"]["dependencies"] == {"com.pulumi:kubernetes": version}
