"""An event with its entrants and pairings, read once for one change."""

from collections.abc import Iterable
from functools import cached_property

from events.models import Entrant, Event, Kind, Pairing, Phase
from events.rules import arena, race, swiss
from events.rules.results import Outcome, Result, Tally
from events.rules.rivals import Rival, remember

STANDINGS = {Kind.ARENA: arena.standings, Kind.SWISS: swiss.standings, Kind.RACE: race.standings}


class Roster:
    """Whoever holds the event's lock may keep one, and must `touch` it after writing."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.has_changed = False

    def touch(self) -> None:
        self.has_changed = True
        for name in ("entrants", "in_play", "results"):
            vars(self).pop(name, None)

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """In the order of joining."""
        return {each.pk: each for each in self.event.entrants.filter(removed=False).order_by("pk")}

    @cached_property
    def in_play(self) -> dict[int, Pairing]:
        """By entrant."""
        return {each.entrant_id: each for each in self.event.pairings.filter(outcome="")}

    @cached_property
    def results(self) -> list[Result]:
        finished = self.event.pairings.exclude(outcome="").order_by("pk")
        names = (
            "entrant",
            "outcome",
            "round",
            "opponent",
            "went_first",
            "tries",
            "hits",
            "time_ms",
        )
        return [
            Result(entrant, Outcome(outcome), *rest)
            for entrant, outcome, *rest in finished.values_list(*names)
        ]

    def standings(self) -> list[Tally]:
        event, results = self.event, self.results
        if event.kind == Kind.RACE and event.phase == Phase.PLAY:
            results = [result for result in results if result.round < event.round]
        return STANDINGS[Kind(event.kind)](list(self.entrants), results)

    def rivals(self, entrants: Iterable[Entrant]) -> list[Rival]:
        tallies = {tally.entrant: (n, tally) for n, tally in enumerate(self.standings())}
        by_user = {each.user_id: each.pk for each in self.entrants.values()}
        rivals = [
            Rival(
                each.pk,
                score=tallies[each.pk][1].score,
                place=tallies[each.pk][0],
                kept_from={by_user[user] for user in each.blocked if user in by_user},
                free_since=each.free_since_ms,
            )
            for each in entrants
        ]
        remember(rivals, self.results)
        return rivals
