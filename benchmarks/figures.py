"""Printing what was measured beside what was wanted."""

import statistics
from collections.abc import Sequence

missed: list[str] = []


def percentile(values: Sequence[float], rank: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]


def spread(values: Sequence[float], digits: int = 0) -> str:
    """The median, with the range."""
    low, middle, high = min(values), statistics.median(values), max(values)
    return f"{middle:.{digits}f} ({low:.{digits}f}–{high:.{digits}f})"


def target(name: str, measured: str, met: bool) -> None:
    print(f"  {'met   ' if met else 'MISSED'} {name}: {measured}", flush=True)
    if not met:
        missed.append(name)
