"""Numbering a ranking. Equals share a rank, and the next is their count further down. Pure."""

from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")


def ranked(
    rows: Iterable[T], merit: Callable[[T], object], *, skipped: int = 0, first: int = 1
) -> list[tuple[int, T]]:
    """For a later page, say how many rows were `skipped`, and the rank of the `first` shown."""
    numbered: list[tuple[int, T]] = []
    for place, row in enumerate(rows, start=skipped + 1):
        if not numbered:
            numbered.append((first, row))
            continue
        rank, above = numbered[-1]
        numbered.append((rank if merit(row) == merit(above) else place, row))
    return numbered
