"""A player's best at each Random difficulty, from the games that they won without help."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from trencadis.models import Puzzle
from trencadis.rules.setup import Mode

AVERAGED = 5


@dataclass(frozen=True, slots=True)
class Record:
    difficulty: int
    best_ms: int
    fewest_moves: int
    average_ms: int | None
    """Of the last five, once there are five. So is the next."""
    average_moves: int | None


def of(user_id: int | None) -> list[Record]:
    wins = Puzzle.objects.won_alone().filter(user=user_id or 0, mode=Mode.RANDOM).order_by("pk")
    times, moves = defaultdict(list), defaultdict(list)
    for difficulty, ms, count in wins.values_list("choice__difficulty", "played_ms", "moves"):
        times[difficulty].append(ms)
        moves[difficulty].append(count)
    return [
        Record(each, min(times[each]), min(moves[each]), _lately(times[each]), _lately(moves[each]))
        for each in sorted(times)
    ]


def _lately(values: list[int]) -> int | None:
    return round(fmean(values[-AVERAGED:])) if len(values) >= AVERAGED else None
