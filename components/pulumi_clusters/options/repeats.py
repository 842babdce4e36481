"""Entries that say the same thing twice."""

from collections.abc import Iterator, Mapping

from pulumi_clusters.problems import Path, Problem, show_path


def repeat_problems(values: Mapping[Path, object], *, any_case: bool = False) -> Iterator[Problem]:
    """Values that are not text, such as Outputs, are passed over."""
    first_with: dict[str, Path] = {}
    for path, value in values.items():
        if isinstance(value, str):
            first = first_with.setdefault(value.lower() if any_case else value, path)
            if first != path:
                yield Problem(path, value, f"repeats {show_path(first)}", "keep one entry")
