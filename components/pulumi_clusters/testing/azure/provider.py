"""What pulumi-azure-native does for every resource, and how Azure addresses them."""

import re
import secrets
import uuid
from copy import deepcopy
from typing import TYPE_CHECKING, Any, ClassVar

from pulumi_clusters.testing.model import CloudError, Diff, Record, ResourceModel
from pulumi_clusters.testing.properties import UNKNOWN, Properties, merged, nested, without_nulls

if TYPE_CHECKING:
    from pulumi_clusters.testing.account import Account

RESOURCE_GROUP = "azure-native:resources:ResourceGroup"
IN_GROUP = "/subscriptions/{subscription}/resourceGroups/{resourceGroupName}"


def guid(*seed: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, "/".join(seed).lower()))


TENANT = guid("tenant")


def subscription(config: Properties) -> str:
    return str(config.get("subscriptionId") or guid("subscription"))


def is_within(resource_id: str, scope: str) -> bool:
    """Azure ignores the case of ids."""
    return f"{resource_id}/".lower().startswith(f"{scope}/".lower())


def find(account: "Account", token: str, resource_id: str) -> Record | None:
    found = (record for record in account.find(token) if record.id.lower() == resource_id.lower())
    return next(found, None)


def require(account: "Account", token: str, resource_id: str) -> Record:
    record = find(account, token, resource_id)
    if record is None:
        raise CloudError(f"ResourceNotFound: {resource_id}")
    return record


class AzureResource(ResourceModel):
    """Creation and update are one and the same PUT of all inputs."""

    path: ClassVar[str]
    """The id, with inputs in braces. A change to any of them makes a new resource."""
    name_pattern: ClassVar[str] = r".+"
    is_located: ClassVar[bool] = False
    read_only: ClassVar[frozenset[str]] = frozenset({"name", "provisioningState"})
    """Outputs, at any depth, that a refresh never copies into the inputs."""

    def put(self, resource_id: str, body: Properties, live: Properties | None) -> Properties:
        """Azure's answer to a request; `live` is None for a new resource."""
        return body

    def check(self, name: str, old: Properties, new: Properties) -> Properties:
        new = without_nulls(new)
        if self.is_located and "location" not in new:
            new = {**new, "location": old.get("location") or self._default_location(new)}
        return super().check(name, old, new)

    def invent_name(self, name: str) -> str:
        """Only a top-level resource gets a random ending."""
        return name + secrets.token_hex(4) if self.is_located else name

    def diff(self, state: Properties, old: Properties, new: Properties) -> Diff:
        old, new = ({**each, "location": _region(each.get("location"))} for each in (old, new))
        changed, replaced_by, _ = super().diff(state, old, new)
        fixed = [*self._path_inputs(), "location"]
        replaced_by = [*replaced_by, *(key for key in changed if key in fixed)]
        # Only a name of the provider's own invention lets the successor come first.
        return Diff(changed, replaced_by, delete_first=not old.get("__defaults"))

    def preview(self, state: Properties | None, inputs: Properties) -> Properties:
        """Even in an update, only the inputs, the name and the location are known."""
        stable = {key: value for key, value in (state or {}).items() if key in ("name", "location")}
        unknowns = (nested(path, UNKNOWN) for path in self.computed)
        return merged(self._body(inputs), *unknowns, stable)

    def create(self, inputs: Properties) -> tuple[str, Properties]:
        resource_id = self.id_of(inputs)
        if self.exists(resource_id):
            raise CloudError(f"cannot create already existing resource '{resource_id}'")
        name = resource_id.rpartition("/")[2]
        if not re.fullmatch(self.name_pattern, name):
            raise CloudError(f"InvalidParameter: {name!r} does not match {self.name_pattern}")
        return resource_id, self._answer(resource_id, inputs, None)

    def update(self, record: Record, old: Properties, new: Properties) -> Properties:
        return self._answer(record.id, new, record.live)

    def refresh(self, state: Properties, live: Properties, inputs: Properties) -> Properties:
        """Whatever changed in the outputs is copied into the inputs, given there or not."""
        return dict(_with_changes(inputs, self._writable(state), self._writable(live)))

    def delete(self, record: Record) -> None:
        """A resource takes its children, and the role assignments on it, along."""
        for key, other in list(self.account.records.items()):
            if other is not record and is_within(other.id, record.id):
                del self.account.records[key]

    def id_of(self, inputs: Properties) -> str:
        return self.path.format(subscription=subscription(self.config), **inputs)

    def exists(self, resource_id: str) -> bool:
        return find(self.account, self.token, resource_id) is not None

    def _answer(self, resource_id: str, inputs: Properties, live: Properties | None) -> Properties:
        answer = self.put(resource_id, self._body(inputs), live)
        return {**answer, "name": resource_id.rpartition("/")[2], "provisioningState": "Succeeded"}

    def _path_inputs(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    def _body(self, inputs: Properties) -> Properties:
        in_path = [*self._path_inputs(), "__defaults"]
        body = {key: deepcopy(value) for key, value in inputs.items() if key not in in_path}
        return body | ({"location": _region(body["location"])} if "location" in body else {})

    def _default_location(self, inputs: Properties) -> str:
        groups = self.account.find(RESOURCE_GROUP, name=inputs.get("resourceGroupName"))
        return str(groups[0].live["location"] if groups else self.config.get("location", "westus3"))

    def _writable(self, value: Any, *, is_listed: bool = False) -> Any:
        if isinstance(value, list):
            return [self._writable(item, is_listed=True) for item in value]
        if not isinstance(value, dict):
            return value
        hidden = self.read_only - {"name"} if is_listed else self.read_only
        return {key: self._writable(item) for key, item in value.items() if key not in hidden}


def _region(location: str | None) -> str | None:
    return location and location.lower().replace(" ", "")


def _with_changes(given: Any, before: Any, after: Any) -> Any:
    if before == after:
        return given
    if all(isinstance(each, dict) for each in (given, before, after)):
        kept = {key: value for key, value in given.items() if key in after or key not in before}
        changed = (key for key in after if before.get(key) != after[key])
        return kept | {k: _with_changes(given.get(k), before.get(k), after[k]) for k in changed}
    if all(isinstance(each, list) for each in (given, before, after)):
        # By position, so a list that Azure has reordered comes out scrambled.
        paired = [_with_changes(*items) for items in zip(given, before, after, strict=False)]
        return paired + after[len(paired) :]
    return after
