"""An event's games, played and to come. A match is listed once, by one of its two pairings."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext

from accounts.access import Viewer
from core.clock import Moment
from events.formats import format_of
from events.models import Event, Pairing, Phase, Status
from events.rules.results import Outcome
from events.standing_names import standings_for

LATEST = 6


@dataclass(frozen=True, slots=True)
class Side:
    id: int
    name: str
    outcome: str = ""
    hits: int = 0
    time_ms: int = 0

    @property
    def has_won(self) -> bool:
        return self.outcome in (Outcome.WON, Outcome.WALKOVER, Outcome.BYE, Outcome.SOLVED)


@dataclass(frozen=True, slots=True)
class Line:
    round: int
    sides: list[Side]
    url: str = ""
    was_begun: bool = False
    opens_at: datetime | None = None

    @property
    def is_in_play(self) -> bool:
        return self.was_begun and not self.sides[0].outcome


def listed(event: Event, of: int | None = None) -> QuerySet[Pairing]:
    """All, or one entrant's."""
    once = Q(opponent=None) | Q(entrant__lt=F("opponent"))
    return event.pairings.filter(Q(entrant=of) if of else once).order_by("round", "pk")


def latest(event: Event) -> list[dict[str, object]]:
    """The newest matches that were won or drawn, for the projector."""
    is_drawn = Q(outcome=Outcome.DRAWN, went_first=True)
    told = event.pairings.filter(Q(outcome__in=[Outcome.WON, Outcome.WALKOVER]) | is_drawn)
    return [
        {
            "game": each.pk,
            "ids": [each.entrant_id, each.opponent_id],
            "drawn": each.outcome == "drawn",
        }
        for each in told.order_by("-pk")[:LATEST]
    ]


def names_in(event: Event, viewer_id: int | None) -> dict[int, str]:
    return {
        row["shown"]["id"]: gettext("Deleted player")
        if "deleted" in row["shown"]
        else row["shown"]["name"]
        for row in standings_for(event, viewer_id)
    }


def played(
    event: Event, pairings: Iterable[Pairing], names: Mapping[int, str], viewer: Viewer
) -> list[Line]:
    pairings = list(pairings)
    codes = {each.game_code for each in pairings} - {""}
    urls = format_of(event).replays(event, codes, viewer)
    urls |= {
        code: row["url"]
        for row in event.standings
        if row["user"] == viewer.id and row["url"]
        for code in codes
        if code in row["url"]
    }
    rounds = {each.round for each in pairings if each.opponent_id and not each.game_code}
    others = event.pairings.filter(Q(game_code__in=codes) | Q(round__in=rounds, game_code=""))
    by_game = {(each.round, each.game_code, each.entrant_id): each for each in others}

    def side(of: Pairing) -> Side:
        return Side(of.entrant_id, _name(of.entrant_id, names), of.outcome, of.hits, of.time_ms)

    lines = []
    for each in pairings:
        other = by_game.get((each.round, each.game_code, each.opponent_id or 0))
        sides = [side(each), side(other)] if other else [side(each)]
        lines.append(Line(each.round, sides, urls.get(each.game_code, ""), bool(each.game_code)))
    return lines


def to_come(event: Event, names: Mapping[int, str], now: Moment, of: int | None) -> list[Line]:
    """A slow round has its day, which downtime and the organiser may yet move."""
    lines = []
    for round_ in (
        range(event.round + 1, event.rounds + 1) if event.status == Status.RUNNING else ()
    ):
        opens_at = None
        if event.turn_days and event.phase in (Phase.PLAY, Phase.COUNTDOWN):
            opens_at = now.wall + timedelta(
                days=event.round_days * (round_ - event.round - 1),
                milliseconds=(event.phase_ends_ms or 0) - now.play,
            )
        for fixture in format_of(event).fixtures(event, round_):
            if of is None or of in fixture:
                sides = [Side(each, _name(each, names)) for each in fixture if each]
                lines.append(Line(round_, sides, opens_at=opens_at))
    return lines


def _name(entrant_id: int, names: Mapping[int, str]) -> str:
    return names.get(entrant_id) or gettext("Somebody who left")
