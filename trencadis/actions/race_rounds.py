"""A race's puzzles: handing them out, and copying how far each has got."""

from collections.abc import Iterable
from contextlib import suppress

from core.clock import Moment
from core.refusal import NotFound
from events.models import Entrant, Pairing
from events.roster import Roster
from events.rules.results import Outcome
from trencadis.actions import play, races
from trencadis.models import Puzzle
from trencadis.rules.board import PLACES, misplaced


def hand_out(roster: Roster, entrants: Iterable[Entrant], now: Moment) -> None:
    """To those of them who have none of this round's. A late arrival joins the running clock."""
    event = roster.event
    served = set(event.pairings.filter(round=event.round).values_list("entrant", flat=True))
    waiting = [each for each in entrants if each.pk not in served]
    busy = races.racing([each.user_id for each in waiting])
    if not (waiting := [each for each in waiting if each.user_id not in busy]):
        return
    assert event.phase_ends_ms is not None
    codes = races.start_all(
        user_ids=[each.user_id for each in waiting],
        drawn=(event.opening, event.solution),
        began_ms=event.phase_began_ms,
        ends_ms=event.phase_ends_ms,
        event_code=event.code,
        now=now,
    )
    home = _at_home(event.opening)
    Pairing.objects.bulk_create(
        Pairing(event=event, round=event.round, entrant=entrant, game_code=code, hits=home)
        for entrant, code in zip(waiting, codes, strict=True)
    )
    roster.touch()


def collect(roster: Roster, now: Moment) -> None:
    games = Puzzle.objects.filter(code__in=[each.game_code for each in roster.in_play.values()])
    by_code = games.only("code", "status", "moves", "played_ms", "state").in_bulk(field_name="code")
    changed = []
    for pairing in roster.in_play.values():
        game = by_code.get(pairing.game_code)
        if game is None:  # Its player has deleted their account.
            pairing.outcome = Outcome.UNSOLVED
        elif game.status == "playing" and game.moves == pairing.tries:
            continue
        else:
            pairing.tries, pairing.hits = game.moves, _at_home(game.state["colours"])
            if game.status != "playing":
                pairing.outcome = Outcome.SOLVED if game.status == "won" else Outcome.UNSOLVED
                pairing.time_ms = game.played_ms
        changed.append(pairing)
    if changed:
        Pairing.objects.bulk_update(changed, ["outcome", "tries", "hits", "time_ms"])
        roster.touch()


def stop(roster: Roster, pairings: Iterable[Pairing], now: Moment) -> None:
    for code in sorted(pairing.game_code for pairing in pairings):
        with suppress(NotFound):
            play.close(code=code, now=now)
    collect(roster, now)


def _at_home(position: str) -> int:
    return len(PLACES) - misplaced(position)
