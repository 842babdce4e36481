"""Rules for accounts, roles and keys."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pulumi_clusters.options.repeats import repeat_problems
from pulumi_clusters.options.values import is_deferred
from pulumi_clusters.problems import Problem

if TYPE_CHECKING:
    from pulumi_clusters.gke.args import GkeClusterArgs, GkeWorkloadIdentityArgs


def identity_problems(args: GkeClusterArgs) -> Iterator[Problem]:
    if args.node_service_account is not None and args.is_set("node_roles"):
        rule = "applies only to a node account that is made for you"
        fix = "remove it, and grant the roles to node_service_account yourself"
        yield Problem(("node_roles",), args.node_roles, rule, fix)


def repeated_role_problems(identity: GkeWorkloadIdentityArgs) -> Iterator[Problem]:
    """IAM keeps one grant for both entries, so removing either would revoke the other."""
    return repeat_problems(
        {
            ("roles", name): f"{grant.role} on {grant.scope or 'the project'}"
            for name, grant in identity.roles.items()
            if not (is_deferred(grant.role) or is_deferred(grant.scope))
        }
    )
