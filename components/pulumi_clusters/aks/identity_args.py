"""The options that name Azure principals and roles."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from pulumi_clusters.aks.rules.identity import repeated_role_problems
from pulumi_clusters.aks.values import GrantScope, IdentityId, ObjectId, RoleId
from pulumi_clusters.options.access import AdminArgs, EntryName, RoleArgs, WorkloadIdentityArgs
from pulumi_clusters.options.base import Options
from pulumi_clusters.options.values import ANY_CASE, Input
from pulumi_clusters.problems import Problem


class AksIdentityArgs(Options):
    """An existing user-assigned identity, in any subscription."""

    id: Input[IdentityId] = Field(description="Its resource id.")
    principal_id: Input[ObjectId] = Field(description="Its principal id, which gets the grants.")


class AksAdminArgs(AdminArgs):
    """Someone with every right inside the cluster."""

    principal: Input[ObjectId] = Field(description="An Entra ID object id.")
    type: Annotated[Literal["user", "group", "service_principal"], ANY_CASE] | None = Field(
        default=None,
        description="Unset lets Azure look it up, which can fail for a principal made just now.",
    )


class AksRoleArgs(RoleArgs):
    """One role assignment for a workload's managed identity."""

    role: Input[RoleId] = Field(description="A role definition's GUID, or its whole id.")
    scope: Input[GrantScope] = Field(
        description="The id of the resource, resource group or subscription that it applies to."
    )


class AksWorkloadIdentityArgs(WorkloadIdentityArgs):
    """A managed identity for the pods of exactly one Kubernetes service account."""

    roles: Mapping[EntryName, AksRoleArgs] = Field(
        default_factory=dict, max_length=100, description="What the identity may do, by name."
    )

    def problems(self) -> Iterator[Problem]:
        yield from super().problems()
        yield from repeated_role_problems(self)
