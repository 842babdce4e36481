"""Managed identities, their federated credentials, and role assignments."""

import re
import uuid
from collections.abc import Iterable

from pulumi_clusters.testing.account import PEOPLE
from pulumi_clusters.testing.azure.network import CLUSTER
from pulumi_clusters.testing.azure.provider import (
    IN_GROUP,
    TENANT,
    AzureResource,
    guid,
    is_within,
    require,
)
from pulumi_clusters.testing.model import CloudError, Record
from pulumi_clusters.testing.properties import Properties

OBJECT_IDS = {person: guid("person", person) for person in PEOPLE}
"""The creator is a pipeline's service principal, and the colleague is a user."""

NETWORK_CONTRIBUTOR = "4d97b98b-1d4f-4787-a291-c67834d212e7"
_RBAC_CLUSTER_ADMIN = "b1ff04bb-8a4e-4dc4-8eb5-8693973ce19b"


class UserAssignedIdentity(AzureResource):
    token = "azure-native:managedidentity:UserAssignedIdentity"
    path = IN_GROUP + "/providers/Microsoft.ManagedIdentity/userAssignedIdentities/{resourceName}"
    auto_named = "resourceName"
    name_pattern = r"[A-Za-z0-9][\w-]{2,127}"
    is_located = True
    seconds = 3

    def put(self, resource_id: str, body: Properties, live: Properties | None) -> Properties:
        new = {"principalId": str(uuid.uuid4()), "clientId": str(uuid.uuid4()), "tenantId": TENANT}
        return {**(live or new), **body}


class FederatedIdentityCredential(AzureResource):
    token = "azure-native:managedidentity:FederatedIdentityCredential"
    path = (
        UserAssignedIdentity.path
        + "/federatedIdentityCredentials/{federatedIdentityCredentialResourceName}"
    )
    name_pattern = r"[A-Za-z0-9][\w-]{2,119}"
    seconds = 2

    def put(self, resource_id: str, body: Properties, live: Properties | None) -> Properties:
        require(self.account, UserAssignedIdentity.token, resource_id.rsplit("/", 2)[0])
        if len(body["audiences"]) != 1 or not body["issuer"].startswith("https://"):
            raise CloudError("BadRequest: a credential needs one audience and an https issuer")
        return body


class RoleAssignment(AzureResource):
    token = "azure-native:authorization:RoleAssignment"
    path = "{scope}/providers/Microsoft.Authorization/roleAssignments/{roleAssignmentName}"
    replaces = ("principalId",)
    auto_named = "roleAssignmentName"
    seconds = 5

    def invent_name(self, name: str) -> str:
        return str(uuid.uuid4())

    def put(self, resource_id: str, body: Properties, live: Properties | None) -> Properties:
        grant = {**body, "scope": resource_id.rsplit("/", 4)[0]}
        others = [r.live for r in self.account.find(self.token) if r.id != resource_id]
        if live and _terms(live) != _terms(grant):
            raise CloudError("RoleAssignmentUpdateNotPermitted")
        if _terms(grant) in map(_terms, others):
            raise CloudError("RoleAssignmentExists: the role assignment already exists")
        home = re.match(r"/subscriptions/[^/]+", grant["roleDefinitionId"])
        if home and not is_within(grant["scope"], home[0]):
            raise CloudError("RoleDefinitionDoesNotExist: not in the scope's subscription")
        claimed, actual = grant.get("principalType"), self._type_of(grant["principalId"])
        if claimed and actual and claimed != actual:
            raise CloudError(f"UnmatchedPrincipalType: it is a {actual}, not a {claimed}")
        self._publish([*others, grant])
        return grant

    def delete(self, record: Record) -> None:
        self._publish([r.live for r in self.account.find(self.token) if r is not record])

    def _type_of(self, principal: str) -> str | None:
        if self.account.find(UserAssignedIdentity.token, principalId=principal):
            return "ServicePrincipal"
        return {OBJECT_IDS["creator"]: "ServicePrincipal", OBJECT_IDS["colleague"]: "User"}.get(
            principal
        )

    def _publish(self, grants: list[Properties]) -> None:
        for cluster in self.account.find(CLUSTER):
            self.fleet.control_planes.set_admins(cluster.id, admins_of(cluster.id, grants))


def admins_of(cluster_id: str, grants: list[Properties]) -> set[str]:
    return {
        person
        for person, principal in OBJECT_IDS.items()
        if has_role(grants, principal, _RBAC_CLUSTER_ADMIN, cluster_id)
    }


def has_role(grants: Iterable[Properties], principal: str, role: str, resource_id: str) -> bool:
    return any(
        (held_by, held) == (principal, role) and is_within(resource_id, scope)
        for held_by, held, scope in map(_terms, grants)
    )


def _terms(grant: Properties) -> tuple[str, str, str]:
    role = grant["roleDefinitionId"].rpartition("/")[2]
    return grant["principalId"].lower(), role.lower(), grant["scope"].lower()
