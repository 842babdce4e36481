"""The options that say when GKE may upgrade a cluster."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from pydantic import Field

from pulumi_clusters.gke.rules.maintenance import exclusion_problems, maintenance_problems
from pulumi_clusters.options.maintenance import MaintenanceArgs, MaintenanceExclusionArgs
from pulumi_clusters.options.values import ANY_CASE, Day, Flag, Text
from pulumi_clusters.problems import Problem


class GkeMaintenanceExclusionArgs(MaintenanceExclusionArgs):
    """Days on which some or all automatic upgrades are held back."""

    end: Day | None = Field(  # type: ignore[assignment]
        default=None, description="The last day, which is excluded too."
    )
    until_end_of_support: Flag = Field(
        default=False, description="In place of `end`: last as long as the minor is supported."
    )
    scope: Annotated[
        Literal["no_upgrades", "no_minor_upgrades", "no_minor_or_node_upgrades"], ANY_CASE
    ] = Field(default="no_upgrades", description="What is held back.")

    def problems(self) -> Iterator[Problem]:
        if self.end:
            yield from super().problems()
        yield from exclusion_problems(self)


class GkeMaintenanceArgs(MaintenanceArgs):
    """When automatic upgrades may run."""

    exclusions: Mapping[Text, GkeMaintenanceExclusionArgs] = Field(
        default_factory=dict, max_length=20, description="Freezes, by name."
    )

    def problems(self) -> Iterator[Problem]:
        return maintenance_problems(self)
