"""What pairing needs to know of an entrant who could play now."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from events.rules.results import Outcome, Result


@dataclass(slots=True)
class Rival:
    entrant: int
    score: float = 0
    place: int = 0
    kept_from: Collection[int] = ()
    free_since: int = 0
    met: list[int] = field(default_factory=list)
    """In order."""
    had_bye: bool = False
    first_shots: int = 0
    """How many more matches they began than their opponents did."""
    began_last: bool = False

    def may_meet(self, other: "Rival") -> bool:
        return other.entrant not in self.kept_from and self.entrant not in other.kept_from


def remember(rivals: Iterable[Rival], results: Iterable[Result]) -> None:
    by_entrant = {rival.entrant: rival for rival in rivals}
    for result in results:
        if (rival := by_entrant.get(result.entrant)) is None:
            continue
        rival.had_bye |= result.outcome is Outcome.BYE
        if result.opponent is not None:
            rival.met.append(result.opponent)
            rival.first_shots += 1 if result.went_first else -1
            rival.began_last = result.went_first


def in_firing_order(one: Rival, other: Rival) -> tuple[int, int]:
    """Whoever has begun less often begins, and else who did not last time, and else `one`."""
    first, second = sorted((one, other), key=lambda rival: (rival.first_shots, rival.began_last))
    return first.entrant, second.entrant
