"""As many matches as fit the time, each as soon as two are free."""

from collections.abc import Iterable, Sequence

from events.rules.matching import best_pairs
from events.rules.results import Outcome, Result, Tallies, Tally, ranked
from events.rules.rivals import Rival, in_firing_order

WIN = 2
WINS_TO_DOUBLE = 2
WALKOVER = 1
BENCH_MS = 60_000
GATHER_MS = 2_000
"""A short wait lets more come free, so that there is somebody near to choose."""
REMATCH_AFTER_MS = 20_000
LAST_MATCHES_MS = 2 * 60_000


def standings(entrants: Sequence[int], results: Iterable[Result]) -> list[Tally]:
    """`results` are in the order of their matches."""
    tallies, paid = Tallies(), set()
    for result in results:
        tally = tallies[result.entrant]
        tally.count_match(result)
        win = 2 * WIN if tally.streak >= WINS_TO_DOUBLE else WIN
        match result.outcome:
            case Outcome.WON:
                tally.score += win
                tally.streak += 1
            case Outcome.DRAWN:
                tally.score += win // 2
                tally.streak = 0
            case Outcome.LOST | Outcome.FORFEITED:
                tally.streak = 0
            case Outcome.WALKOVER if (
                pair := frozenset((result.entrant, result.opponent))
            ) not in paid:
                paid.add(pair)
                tally.score += WALKOVER
    return ranked((tallies[each] for each in entrants), _tie_break)


def _tie_break(tally: Tally) -> tuple[float, ...]:
    """Fewer matches are better, but never playing does not beat losing."""
    return tally.played > 0, -tally.played, tally.accuracy


def pair(free: Sequence[Rival], now: int) -> list[tuple[int, int]]:
    if all(now - rival.free_since < GATHER_MS for rival in free):
        return []
    rivals = sorted(free, key=lambda rival: rival.place)
    waits = sorted({rival.free_since for rival in rivals}, reverse=True)
    seniority = {since: order for order, since in enumerate(waits, start=1)}
    farthest = max(rival.place for rival in rivals) + 1

    def worth(earlier: int, later: int) -> int | None:
        one, other = rivals[earlier], rivals[later]
        have_just_met = [other.entrant] == one.met[-1:] or [one.entrant] == other.met[-1:]
        is_too_soon = now - max(one.free_since, other.free_since) < REMATCH_AFTER_MS
        if not one.may_meet(other) or (have_just_met and is_too_soon):
            return None
        # Who plays at all comes first, then new opponents, then nearness.
        waited = seniority[one.free_since] + seniority[other.free_since]
        nearness = farthest**2 - (one.place - other.place) ** 2
        return (waited * len(rivals) - have_just_met) * len(rivals) * farthest**2 + nearness

    return [in_firing_order(rivals[b], rivals[a]) for a, b in best_pairs(len(rivals), worth)]
