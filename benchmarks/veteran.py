"""A player with a long past, written straight to the database before any timing."""

from typing import TypeVar

from django.db.models import Model

from accounts.models import User
from benchmarks.contenders import TARGETS
from benchmarks.players import signed_in, started_matches
from core import clock
from core.codes import new_code
from events.actions import organising
from events.models import Entrant, Pairing
from matches.actions import play
from matches.models import Match, Seat
from matches.table import read
from moderation.actions import team
from trencadis.actions import games
from trencadis.models import LoggedCommand, Puzzle

M = TypeVar("M", bound=Model)

CLASS_SIZE = 30
ROUNDS = 5
MOVES_A_PUZZLE = 100


def in_events(count: int) -> tuple[int, str]:
    """The id and the cookie of a guest, who needs no password to leave."""
    people, now = signed_in(CLASS_SIZE), clock.now()
    (guest, cookie), (teacher, _) = people[:2]
    User.objects.filter(pk=guest.pk).update(temporary=True, seen_at=now.wall)
    for _ in range(count):
        event = organising.create(organiser=teacher, terms=organising.Terms("6B"), now=now)
        entrants = Entrant.objects.bulk_create(
            Entrant(event=event, user=user, name=user.username, name_key=user.username)
            for user, _ in people
        )
        Pairing.objects.bulk_create(
            Pairing(event=event, round=0, entrant=each, outcome="won", game_code=new_code())
            for each in entrants * ROUNDS
        )
        organising.end(code=event.code, by=None, now=now)
    return guest.pk, cookie


def with_games(count: int) -> str:
    """The cookie of a player with so many whole matches, and as many puzzles."""
    [(code, (cookie, _))], now = started_matches(1), clock.now()
    while not (battle := read(code).state).outcome:
        assert battle.turn is not None
        cell = TARGETS[len(battle.moves_of(battle.turn))]
        play.move(code=code, user_id=battle.players[battle.turn].user_id or 0, what=cell, now=now)
    match = Match.objects.get(code=code)
    seats = list(match.seats.order_by("number"))
    copies = Match.objects.bulk_create(_copy(match, code=new_code()) for _ in range(count))
    Seat.objects.bulk_create(_copy(seat, match_id=each.pk) for each in copies for seat in seats)

    puzzle = games.start_free_play(user_id=seats[0].user_id or 0, now=now)
    for each in Puzzle.objects.bulk_create(
        _copy(puzzle, code=new_code(), status="abandoned") for _ in range(count)
    ):
        moves = (LoggedCommand(puzzle=each, text="R5+", at_ms=n) for n in range(MOVES_A_PUZZLE))
        LoggedCommand.objects.bulk_create(moves)
    return cookie


def moderator() -> str:
    [(user, cookie)] = signed_in(1)
    team.appoint(player=user, at=clock.now().wall)
    return cookie


def _copy(row: M, **changes: object) -> M:
    values = {field.attname: getattr(row, field.attname) for field in row._meta.fields}
    return type(row)(**{**values, "id": None, **changes})
