"""What an event asks of its format."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, ClassVar

from accounts.access import REGISTERED, Audience, Viewer
from core.clock import Moment
from events.actions import phases
from events.models import MAX_ENTRANTS, Entrant, Event, Pairing, Phase
from events.roster import Roster
from events.rules.league import Fixture
from events.rules.results import Outcome, Result, Tally


@dataclass(frozen=True, slots=True)
class Scene:
    """What a format adds to its event's state."""

    common: dict[str, Any] = field(default_factory=dict)
    own: dict[int, dict[str, Any]] = field(default_factory=dict)
    """By entrant, for them alone."""


class Format:
    """How an event pairs, scores, ranks and ends. Whoever passes a roster holds its lock."""

    name: ClassVar[str]
    label: ClassVar[Any]
    scoring: ClassVar[Any]
    """In a sentence, for the event's page."""
    organisers: ClassVar[Audience] = REGISTERED
    ties: ClassVar[Any] = ""
    """Likewise."""
    is_a_contest = True
    """The form offers it, and it counts for a season."""
    has_rounds = True
    can_be_slow = False
    fewest_entrants = 0
    most_entrants = MAX_ENTRANTS
    first_countdown_ms = phases.FIRST_ROUND_MS
    shortest_countdown_ms = 0
    between_rounds_ms = 0
    game_route: ClassVar[str]
    stage = "events/_stage_of_matches.html"
    """The template that the projector shows beside the standings."""
    board = ""
    """A template for the event's own page, if it is played there."""

    def game_of(self, event: Event) -> str:
        return event.game

    def usual_length(self, board: str) -> dict[str, Any]:
        """The minutes and rounds of an organiser who has chosen none."""
        return {"minutes": 15, "rounds": 5}

    def rounds_of(self, event: Event) -> int | None:
        """None if it has none, or they are not known yet."""
        return event.rounds if self.has_rounds else None

    def takes_newcomers(self, event: Event) -> bool:
        return event.phase != Phase.LAST_MATCHES

    def standings(self, roster: Roster) -> list[Tally]:
        raise NotImplementedError

    def figures(
        self, event: Event, tally: Tally, game: Pairing | None, result: Result | None
    ) -> dict[str, object]:
        """A row of the standings has these too. `result` is this round's."""
        return {}

    def doing(self, event: Event, entrant: Entrant, outcome: Outcome | None) -> str:
        """For an entrant who is there and not playing."""
        if event.phase != Phase.PLAY:
            return "waiting"
        return "bye" if outcome is Outcome.BYE else "finished" if outcome else "sitting_out"

    def fixtures(self, event: Event, round_: int) -> list[Fixture]:
        """Who is to meet in a round to come, as far as that is known."""
        return []

    def is_out(self, event: Event, entrant_id: int) -> bool:
        """They have no more to play in it."""
        return False

    def scene(self, event: Event) -> Scene:
        return Scene()

    def replays(self, event: Event, codes: Collection[str], viewer: Viewer) -> dict[str, str]:
        """The addresses of those of these finished games that the viewer may see."""
        return {}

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

    def go_on(self, roster: Roster, now: Moment) -> None:
        """The organiser will not wait for the next round."""
        event = roster.event
        if event.phase == Phase.COUNTDOWN and event.phase_ends_ms is not None:
            soonest = now.play + self.shortest_countdown_ms
            event.phase_ends_ms = min(max(event.phase_ends_ms, now.play), soonest)
            event.on_hold, event.awaits_until_ms = False, 0
            roster.touch()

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
