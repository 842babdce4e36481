"""Rules for access entries and IAM roles."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from pulumi_clusters.eks.rules.common import changed_options
from pulumi_clusters.eks.values import IAM_ARN, POLICY_ARN, POLICY_FIX, POLICY_RULE
from pulumi_clusters.options.repeats import repeat_problems
from pulumi_clusters.problems import NO_VALUE, Path, Problem, warning

if TYPE_CHECKING:
    from pulumi_clusters.eks.args import EksAccessEntryArgs, EksClusterArgs

_RESERVED_PREFIXES = ("system:", "eks:", "aws:", "amazon:", "iam:")
_POLICY_QUOTA = 10


def identity_problems(args: EksClusterArgs) -> Iterator[Problem]:
    yield from _principal_problems(args)
    yield from _own_role_problems(args)
    node_policies = args.iam.node_policies
    yield from policy_problems({("iam", "node_policies", k): v for k, v in node_policies.items()})
    for name, identity in args.workload_identities.items():
        path = ("workload_identities", name, "roles")
        yield from policy_problems({(*path, k, "role"): v.role for k, v in identity.roles.items()})
        if len(identity.roles) > _POLICY_QUOTA:
            rule = f"has more policies than IAM's default quota of {_POLICY_QUOTA} for a role"
            yield warning(path, NO_VALUE, rule, "merge some, or have the quota raised")


def policy_problems(policies: Mapping[Path, object]) -> Iterator[Problem]:
    """For the policies of one role."""
    yield from repeat_problems(policies)
    for path, arn in policies.items():
        if isinstance(arn, str) and not re.fullmatch(POLICY_ARN, arn):
            yield Problem(path, arn, POLICY_RULE, POLICY_FIX)


def _principal_problems(args: EksClusterArgs) -> Iterator[Problem]:
    principals: dict[Path, object] = {
        (block, name, "principal"): entry.principal
        for block in ("admins", "access_entries")
        for name, entry in getattr(args, block).items()
    }
    for problem in repeat_problems(principals):
        if problem.path[0] != "admins":  # The shared rules report those.
            yield problem
    for path, arn in principals.items():
        if not isinstance(arn, str):
            continue
        if ":assumed-role/" in arn:
            fix = "give its role's ARN, with the path; aws iam get-role shows it"
            yield Problem(path, arn, "is a session, which EKS refuses", fix)
        elif ":role/aws-service-role/" in arn:
            yield Problem(path, arn, "is a service-linked role, which EKS refuses", "use another")
        elif not re.fullmatch(IAM_ARN + r"\d{12}:((role|user)/[!-~]+|root)", arn):
            fix = "write one such as arn:aws:iam::123456789012:role/name"
            yield Problem(path, arn, "is not the ARN of an IAM role or user", fix)
        elif arn == args.iam.node_role_arn:
            yield Problem(path, arn, "is the nodes' role, whose entry EKS makes", "remove it")


def _own_role_problems(args: EksClusterArgs) -> Iterator[Problem]:
    iam = args.iam
    if iam.node_role_arn is not None and iam.node_policies:
        rule = "has no effect, as a node role of your own is used as it is"
        yield Problem(("iam", "node_policies"), iam.node_policies, rule, "attach them to it")
    if (role := iam.auto_mode_node_role_arn) is not None:
        path = ("iam", "auto_mode_node_role_arn")
        if not args.auto_mode:
            yield Problem(path, role, "has no effect without auto_mode", "remove it")
        elif isinstance(role, str) and role == iam.node_role_arn:
            rule = "is also the groups' role, and the two need access entries of different types"
            yield Problem(path, role, rule, "use two roles")


def access_entry_problems(entry: EksAccessEntryArgs) -> Iterator[Problem]:
    if entry.type != "STANDARD":
        # Auto Mode's nodes, of type EC2, get their rights from a policy.
        policies = () if entry.type == "EC2" else ("policies",)
        for option in changed_options(entry, "kubernetes_groups", "user_name", *policies):
            rule = f"cannot be set on an entry of type {entry.type}"
            yield Problem((option,), getattr(entry, option), rule, "remove it")
    names: dict[Path, str] = {
        ("kubernetes_groups", index): group for index, group in enumerate(entry.kubernetes_groups)
    }
    for path, name in {**names, ("user_name",): entry.user_name or ""}.items():
        if name.startswith(_RESERVED_PREFIXES):
            rule = f"EKS reserves names that start with {', '.join(_RESERVED_PREFIXES)}"
            yield Problem(path, name, rule, "pick another; admins gives every right")
