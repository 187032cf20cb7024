"""What an event asks of its format."""

from collections.abc import Collection
from typing import Any, ClassVar

from accounts.access import REGISTERED, Audience
from core.clock import Moment
from events.actions import phases
from events.models import Entrant, Event, Pairing, Phase
from events.roster import Roster
from events.rules.results import Outcome, Result, Tally


class Format:
    """How an event pairs, scores, ranks and ends. Whoever passes a roster holds its lock."""

    name: ClassVar[str]
    label: ClassVar[Any]
    scoring: ClassVar[Any]
    """In a sentence, for the event's page."""
    organisers: ClassVar[Audience] = REGISTERED
    has_rounds = True
    fewest_entrants = 0
    first_countdown_ms = phases.FIRST_ROUND_MS
    shortest_countdown_ms = 0
    between_rounds_ms = 0
    game_route: ClassVar[str]

    def game_of(self, event: Event) -> str:
        return event.game

    def usual_length(self, board: str) -> dict[str, Any]:
        """The minutes and rounds of an organiser who has chosen none."""
        return {"minutes": 15, "rounds": 5}

    def takes_newcomers(self, event: Event) -> bool:
        return event.phase != Phase.LAST_MATCHES

    def standings(self, roster: Roster) -> list[Tally]:
        raise NotImplementedError

    def figures(
        self, event: Event, tally: Tally, game: Pairing | None, result: Result | None
    ) -> dict[str, object]:
        """A row of the standings has these too. `result` is this round's."""
        raise NotImplementedError

    def doing(self, event: Event, entrant: Entrant, outcome: Outcome | None) -> str:
        """For an entrant who is there and not playing."""
        if event.phase != Phase.PLAY:
            return "waiting"
        return "bye" if outcome is Outcome.BYE else "finished" if outcome else "sitting_out"

    def places_in_play(self, roster: Roster) -> list[str]:
        """Where an entrant is present, beside the event's own page."""
        return []

    def begin(self, roster: Roster, now: Moment) -> None:
        phases.enter(roster, Phase.COUNTDOWN, self.first_countdown_ms, now)

    def collect(self, roster: Roster, now: Moment) -> None:
        """Copy what has become of the games in play to their pairings."""
        raise NotImplementedError

    def step(self, roster: Roster, now: Moment) -> None:
        """Do whatever is due. It is safe to repeat."""
        raise NotImplementedError

    def end_games(self, roster: Roster, pairings: list[Pairing], now: Moment) -> None:
        raise NotImplementedError

    def take_out(self, roster: Roster, pairing: Pairing, now: Moment) -> None:
        """End the game of an entrant who is being removed."""
        self.end_games(roster, [pairing], now)

    def hand_over(self, *, codes: Collection[str], from_id: int, to_id: int, now: Moment) -> None:
        """Give an entrant's games to another user."""
        raise NotImplementedError

    def end_round(self, roster: Roster, now: Moment) -> None:
        self.end_games(roster, list(roster.in_play.values()), now)
        if roster.event.round >= roster.event.rounds:
            self.finish(roster, now)
        else:
            phases.enter(roster, Phase.COUNTDOWN, self.between_rounds_ms, now)

    def finish(self, roster: Roster, now: Moment) -> None:
        self.end_games(roster, list(roster.in_play.values()), now)
        phases.close(roster, now)
