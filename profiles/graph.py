"""A player's points over time, as coordinates for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate

from accounts.models import LedgerRow

WIDTH, HEIGHT = 1000, 300
MARGIN = 25
"""Points of room above the highest and below the lowest."""


@dataclass(frozen=True)
class Graph:
    line: str
    area: str
    low: int
    high: int
    first_day: datetime
    last_day: datetime


def graph_of(rows: Sequence[LedgerRow], rating: float | None = None) -> Graph | None:
    """One step a ledger row, oldest first, so that a busy evening is as readable as a slow year.

    The steps lead to `rating`, so that a refunded match can be left out and leave no trace.
    """
    if not rows:
        return None
    steps_back = (row.rating_before - row.rating_after for row in reversed(rows))
    latest = rows[-1].rating_after if rating is None else rating
    values = list(accumulate(steps_back, initial=latest))[::-1]
    low, high = min(values), max(values)
    scale = HEIGHT / (high - low + 2 * MARGIN)
    line = " ".join(
        f"{step * WIDTH / len(rows):.0f},{(high + MARGIN - value) * scale:.0f}"
        for step, value in enumerate(values)
    )
    area = f"0,{HEIGHT} {line} {WIDTH},{HEIGHT}"
    return Graph(line, area, round(low), round(high), rows[0].created_at, rows[-1].created_at)
