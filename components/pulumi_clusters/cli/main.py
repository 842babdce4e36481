"""Read the command line, and run one command."""

import argparse
import os
import sys
from collections.abc import Sequence
from io import TextIOWrapper
from typing import cast

from pulumi_clusters.cli import check, schema, status

_EXIT_CODES = "Exit codes: 0 all is well; 1 there are problems, or not ready; 2 bad usage."
_CUT_SHORT = 141  # As a shell reports a command that SIGPIPE ended.


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="pulumi-clusters", description="Check stack files and clusters.", epilog=_EXIT_CODES
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    parsers = {}
    for module in (check, status, schema):
        summary = (module.__doc__ or "").partition("\n")[0]
        parsers[module] = command = commands.add_parser(
            module.__name__.rpartition(".")[2],
            help=summary,
            description=summary,
            epilog=_EXIT_CODES,
        )
        command.add_argument("--json", action="store_true", help="print JSON")
        command.set_defaults(run=module.run)
    check.add_arguments(parsers[check])
    status.add_arguments(parsers[status])

    args = parser.parse_args(arguments)
    # Messages quote users' text, which the terminal's encoding may lack.
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    try:
        code = int(args.run(args))
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _CUT_SHORT
    return code
