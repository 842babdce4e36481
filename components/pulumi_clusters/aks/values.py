"""The types of single options that only Azure has."""

from typing import TYPE_CHECKING, Annotated, TypeAlias

from pydantic import AfterValidator, BeforeValidator

from pulumi_clusters.options.values import matching

GUID = r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"


def _resource_id(namespace: str, *types: str) -> AfterValidator:
    path = "".join(f"/{name}/<name>" for name in types)
    form = f"/subscriptions/<id>/resourceGroups/<name>/providers/{namespace}{path}"
    pattern = form.replace("<id>", "[^/]+").replace("<name>", "[^/]+")
    return matching(f"(?i){pattern}", "is not such a resource's id", f"write it as {form}")


SubnetId = Annotated[str, _resource_id("Microsoft.Network", "virtualNetworks", "subnets")]
DnsZoneId = Annotated[str, _resource_id("Microsoft.Network", "privateDnsZones")]
IdentityId = Annotated[str, _resource_id("Microsoft.ManagedIdentity", "userAssignedIdentities")]
RegistryId = Annotated[str, _resource_id("Microsoft.ContainerRegistry", "registries")]

ResourceGroupName = Annotated[
    str,
    matching(
        r"(?:[\w().-]|[^\x00-\x7f]){1,90}(?<!\.)",
        "must be up to 90 letters, digits, '-', '_', '.' or parentheses, and not end in '.'",
        "give the group's name, not its id",
    ),
]
ClusterName = Annotated[
    str,
    matching(
        r"[A-Za-z0-9]([\w-]{0,61}[A-Za-z0-9])?",
        "must be up to 63 letters, digits, '-' or '_', with a letter or digit at each end",
        "rename it",
    ),
]
ObjectId = Annotated[
    str,
    matching(
        GUID,
        "is not an Entra ID object id",
        "give the GUID that `az ad user show`, `az ad group show` or `az ad sp show` prints as id",
    ),
    AfterValidator(str.lower),
]
RoleId = Annotated[
    str,
    matching(
        rf"(?i)(/.*/roleDefinitions/)?{GUID}",
        "is not a role definition id",
        "give the GUID that `az role definition list --name <role>` prints as name",
    ),
]
GrantScope = Annotated[
    str,
    matching(
        r"(?i)/(subscriptions|providers)(/[^/]+)+",
        "is not an Azure scope",
        "give the id of a resource, a resource group or a subscription",
    ),
]

if TYPE_CHECKING:
    Zone: TypeAlias = int | str
else:
    Zone = Annotated[
        str,
        matching("[1-9]", "is not an availability zone", "write its number alone, such as 1"),
        # YAML reads an unquoted zone as a number.
        BeforeValidator(lambda given: f"{given:g}" if type(given) in (int, float) else given),
    ]
