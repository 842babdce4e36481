"""Kubernetes versions, as users type them and as clouds and kubelets report them."""

import re
from typing import NamedTuple


class Version(NamedTuple):
    major: int
    minor: int
    patch: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Version":
        """Read `1.35`, `1.35.2`, `v1.35.2-eks-7c9bda5` or `1.35.2-gke.100`."""
        match = re.match(r"v?(\d+)\.(\d+)(?:\.(\d+))?", text)
        if not match:
            raise ValueError(f"{text!r} is not a Kubernetes version")
        major, minor, patch = match.groups()
        return cls(int(major), int(minor), None if patch is None else int(patch))

    def minors_ahead_of(self, other: "Version") -> int:
        """Negative when behind. Kubernetes has only ever had one major version."""
        return self.minor - other.minor

    def at_least(self, other: "Version") -> bool:
        """Patches count only when both versions name one."""
        if self.patch is None or other.patch is None:
            return self[:2] >= other[:2]
        return self >= other

    def stands_for(self, running: "Version") -> bool:
        """A version with no patch stands for every patch of its minor."""
        return self in (running, running._replace(patch=None))

    def minor_release(self, step: int = 0) -> str:
        """`1.35`, or with a step of 1, `1.36`."""
        return f"{self.major}.{self.minor + step}"
