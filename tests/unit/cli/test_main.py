import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from pulumi_clusters.cli.main import main
from sandbox.environment import REPOSITORY


@pytest.mark.parametrize("command", [[], ["check"], ["status"], ["schema"]])
def test_help_explains_the_exit_codes(command, capsys):
    with pytest.raises(SystemExit) as raised:
        main([*command, "--help"])
    assert raised.value.code == 0
    assert "Exit codes" in capsys.readouterr().out


@pytest.mark.parametrize("arguments", [[], ["deploy"], ["check"], ["schema", "--yaml"]])
def test_bad_usage_exits_with_2(arguments, capsys):
    with pytest.raises(SystemExit) as raised:
        main(arguments)
    assert raised.value.code == 2
    assert "usage: pulumi-clusters" in capsys.readouterr().err


def test_schema_prints_what_our_stack_files_point_to(capsys):
    assert main(["schema"]) == 0
    printed = capsys.readouterr().out
    for file in (REPOSITORY / "stacks").glob("Pulumi.*.yaml"):
        pointer = re.search(r"# yaml-language-server: \$schema=(\S+)", file.read_text())
        assert (file.parent / pointer[1]).read_text() == printed


def test_the_pre_commit_hook_checks_stack_files_and_no_others():
    (hook,) = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_text())
    candidates = ["Pulumi.yaml", "components/PulumiPlugin.yaml", "stacks/Pulumi.aws.yaml"]
    chosen = [name for name in candidates if re.search(hook["files"], name)]
    assert chosen == ["stacks/Pulumi.aws.yaml"]
    assert main([*hook["entry"].split()[1:], str(REPOSITORY / chosen[0])]) == 0


def test_a_reader_that_stops_early_gets_no_traceback():
    command = [Path(sys.executable).with_name("pulumi-clusters"), "schema"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)
