"""Playing the samples' puzzles, and their race."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from uuid import uuid4

from django.db import transaction

from accounts.models import User
from core.clock import Moment
from events.actions import entering, organising, running
from sockets import presence
from sockets.models import Lease
from trencadis import columns
from trencadis.actions import games
from trencadis.actions import play as puzzle_play
from trencadis.models import Puzzle
from trencadis.rules.board import MOVES


def play(samples: Mapping[User, str], now: Moment, random: Random) -> None:
    players = [each for each in samples if not each.is_bot]
    for place, player in enumerate(players):
        for number in range(1, 15 - 2 * place):
            solve(partial(games.start_level, number=number, random=random), player, now, random)
        solve(games.start_daily, player, now, random)
    hold_a_race(players, now, random)


@transaction.atomic
def solve(start: Callable[..., Puzzle], player: User, now: Moment, random: Random) -> None:
    """With a few false starts, so that the stars and the ranking vary."""
    puzzle = start(user_id=player.pk, now=now)
    detours = [random.choice(MOVES) for _ in range(random.randint(0, 4))]
    moves = [step for move in detours for step in (move, move.opposite)]
    for n, move in enumerate([*moves, *columns.moves_from(puzzle.solution)], start=1):
        now = now.after(random.uniform(0.5, 3))
        if puzzle_play.shift(code=puzzle.code, move=move, n=n, now=now, device="").game.is_over:
            return


@transaction.atomic
def hold_a_race(players: list[User], now: Moment, random: Random) -> None:
    host = players[0]
    terms = organising.Terms(
        "A sample race", "race", minutes=5, rounds=3, difficulty=3, private=False
    )
    event = organising.create(organiser=host, terms=terms, now=now)
    lease = Lease.objects.create(pk=uuid4(), expires_ms=now.after(3600).play)
    for player in players:
        entering.join(code=event.code, user=player, now=now)
        visitor = presence.Visitor(uuid4(), event.place, player.pk)
        presence.arrive(visitor, now, lease.pk)
    organising.start(code=event.code, by=host.pk, now=now)
    for _ in range(terms.rounds):
        running.advance(code=event.code, now=(now := now.after(60)))
        for puzzle in Puzzle.objects.open().filter(event_code=event.code):
            solve(lambda *, user_id, now, racing=puzzle: racing, puzzle.user, now, random)
        running.advance(code=event.code, now=(now := now.after(120)))
    presence.forget(event.place)
