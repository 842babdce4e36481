"""Rules for identities and role assignments."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from pulumi_clusters.aks.ids import name_of
from pulumi_clusters.options.repeats import repeat_problems
from pulumi_clusters.problems import NO_VALUE, Path, Problem

if TYPE_CHECKING:
    from pulumi_clusters.aks.args import AksClusterArgs, AksRoleArgs, AksWorkloadIdentityArgs


def identity_problems(args: AksClusterArgs) -> Iterator[Problem]:
    # Azure refuses the same grant twice, and ignores the case of ids.
    registries: dict[Path, object] = {("registries", k): v for k, v in args.registries.items()}
    yield from repeat_problems(registries, any_case=True)
    if args.create_role_assignments:
        return
    if args.identity is None:
        rule = "the control plane's identity must have its grants before the cluster is created"
        fix = "set identity to one that has them"
        yield Problem(("create_role_assignments",), False, rule, fix)
    grants: dict[Path, Mapping[str, object]] = {
        ("admins",): args.admins,
        ("registries",): args.registries,
    }
    for name, identity in args.workload_identities.items():
        grants["workload_identities", name, "roles"] = identity.roles
    for path, entries in grants.items():
        if entries:
            rule = "needs role assignments, and create_role_assignments is false"
            yield Problem(path, NO_VALUE, rule, "remove it and make these grants yourself")


def repeated_role_problems(identity: AksWorkloadIdentityArgs) -> Iterator[Problem]:
    grants = {name: describe_role(role) for name, role in identity.roles.items()}
    return repeat_problems(
        {("roles", name): grant for name, grant in grants.items()}, any_case=True
    )


def describe_role(role: AksRoleArgs) -> str | None:
    """None while a part of it is unknown."""
    if isinstance(role.role, str) and isinstance(role.scope, str):
        return f"{name_of(role.role)} on {role.scope}"
    return None
