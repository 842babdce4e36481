"""What a benchmark reports."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ratio:
    name: str
    measured: float
    baseline: float
    unit: str
    limit: float
    """The most that `measured` may be, as a multiple of `baseline`."""

    @property
    def holds(self) -> bool:
        return self.measured <= self.limit * self.baseline

    def __str__(self) -> str:
        figures = f"{self.measured:.3g} / {self.baseline:.3g} {self.unit}"
        verdict = "holds" if self.holds else "MISSED"
        ratio = self.measured / self.baseline
        return f"{self.name:<60}{figures:<20}{ratio:5.2f}  limit {self.limit:<5g} {verdict}"
