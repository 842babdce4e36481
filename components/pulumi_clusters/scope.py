"""Names and options for the children of one cluster."""

from collections.abc import Sequence
from typing import Any, TypeVar

import pulumi

from pulumi_clusters.changes.guard import Guard
from pulumi_clusters.names import unique_name

T = TypeVar("T")


def physical_name(component: str, *roles: str, limit: int) -> str:
    """A name that no other project, stack or component in the account has."""
    return unique_name(component, *roles, pulumi.get_stack(), pulumi.get_project(), limit=limit)


class Scope:
    """Every child of a cluster takes its name and its options from here."""

    def __init__(
        self, component: pulumi.ComponentResource, name: str, cluster_name: str, guard: Guard
    ) -> None:
        self.component = component
        self.cluster_name = cluster_name
        self.children: list[pulumi.Resource] = []
        self.transformations: list[pulumi.ResourceTransformation] = [self._enlist]
        """Applied to our own children, and never to a resource that a user puts beneath us."""
        self._name = name
        self._guard = guard

    def name(self, role: str) -> str:
        """A child's Pulumi name. It is in users' state, so it changes only with an alias."""
        return f"{self._name}-{role}"

    def physical_name(self, *roles: str, limit: int) -> str:
        return physical_name(self._name, *roles, limit=limit)

    def options(
        self, *, depends_on: Sequence[pulumi.Resource] = (), **options: Any
    ) -> pulumi.ResourceOptions:
        """Parent a child, hold it back until the guard has passed, and list it in `children`."""
        return pulumi.ResourceOptions(
            parent=self.component,
            depends_on=[self._guard.record, *depends_on],
            transformations=list(self.transformations),
            **options,
        )

    def control_plane_options(self, **options: Any) -> pulumi.ResourceOptions:
        """For the cloud's cluster resource: it is protected, and its changes are explained."""
        return self.options(protect=self._guard.protect, hooks=self._guard.watch(None), **options)

    def group_options(self, group: str, **options: Any) -> pulumi.ResourceOptions:
        """For the cloud's resource of one node group."""
        return self.options(hooks=self._guard.watch(group), **options)

    def invoke_options(self, **options: Any) -> pulumi.InvokeOutputOptions:
        """Without the parent, a look-up would go to the default account."""
        return pulumi.InvokeOutputOptions(parent=self.component, **options)

    def first_value(self, role: str, value: pulumi.Input[T], **options: Any) -> pulumi.Output[T]:
        """`value` as it was in the first deployment, such as the creator's identity."""
        kept = self.options(ignore_changes=["input"], **options)
        return pulumi.Stash(self.name(role), kept, input=value).output

    def warn(self, message: str) -> None:
        pulumi.log.warn(message, self.component)

    def _enlist(self, child: pulumi.ResourceTransformationArgs) -> None:
        self.children.append(child.resource)
