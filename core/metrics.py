"""Counting for `/metrics`.

A scrape reaches whichever server the proxy picks. So each server adds what it has counted to totals
in the database, where any of them can read the whole portal's, and a restart resets nothing.
"""

import math
import threading
from bisect import bisect_left
from collections import Counter

from django.db import connection

from core.models import Tally

SAVE_SECONDS = 1
SHOT_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, math.inf)
SHOTS_WITHIN = tuple(f"shot within {bound}" for bound in SHOT_BUCKETS)
REFUSED, SHOT_MICROSECONDS = "refused ", "shot microseconds"

_unsaved: Counter[str] = Counter()
_counting = threading.Lock()


def count_refusal(code: str) -> None:
    _add({f"{REFUSED}{code}": 1})


def time_shot(seconds: float) -> None:
    with _counting:
        _unsaved[SHOTS_WITHIN[bisect_left(SHOT_BUCKETS, seconds)]] += 1
        _unsaved[SHOT_MICROSECONDS] += round(seconds * 1e6)


def save() -> None:
    """One statement, so that a server which freezes here holds no lock."""
    with _counting:
        counts = dict(sorted(_unsaved.items()))
        _unsaved.clear()
    if not counts:
        return
    table, rows = Tally._meta.db_table, ", ".join(["(%s, %s)"] * len(counts))
    try:
        with connection.cursor() as cursor:
            cursor.execute(
                f"INSERT INTO {table} (name, total) VALUES {rows}"
                f" ON CONFLICT (name) DO UPDATE SET total = {table}.total + excluded.total",
                [value for row in counts.items() for value in row],
            )
    except Exception:
        _add(counts)
        raise


def totals() -> Counter[str]:
    save()
    return Counter(dict(Tally.objects.values_list("name", "total")))


def _add(counts: dict[str, int]) -> None:
    with _counting:
        _unsaved.update(counts)
