"""Rounds in which everybody solves the same mosaic."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence

from events.rules.results import Outcome, Result, Tallies, Tally, ranked

COUNTDOWN_MS = 5_000
BETWEEN_ROUNDS_MS = 15_000


def standings(entrants: Sequence[int], results: Iterable[Result]) -> list[Tally]:
    """`results` are those of finished rounds. Ties go to more solved, and then to less time."""
    tallies, rounds = Tallies(), defaultdict(list)
    for result in results:
        tallies[result.entrant].is_disqualified |= result.outcome is Outcome.DISQUALIFIED
        if result.tries:
            rounds[result.round].append(result)
    for racers in rounds.values():
        merits = sorted(map(_merit, racers))
        for result in racers:
            tally, is_solved = tallies[result.entrant], result.outcome is Outcome.SOLVED
            tally.score += is_solved + bisect_left(merits, _merit(result))
            tally.played += 1
            tally.solved += is_solved
            tally.time_ms += result.time_ms * is_solved
    return ranked((tallies[each] for each in entrants), lambda t: (t.solved, -t.time_ms))


def _merit(result: Result) -> tuple[bool, int]:
    is_solved = result.outcome is Outcome.SOLVED
    return is_solved, -result.time_ms if is_solved else result.hits
