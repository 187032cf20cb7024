"""Sample players, whose matches and puzzles are really played through the actions."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from itertools import combinations
from random import Random
from uuid import uuid4

from django.db import transaction
from django.db.models import Q

from accounts.models import LedgerRow, User
from battleship.actions import play, seats
from battleship.computer.levels import Level
from battleship.computer.shooter import choose_shot
from battleship.models import Match
from battleship.rules.chart import chart_of
from battleship.rules.fleet import Fleet, random_fleet
from battleship.rules.grid import Cell
from battleship.rules.options import Mode, Options
from chat import actions as chat
from chat.models import Message, Room
from events.actions import entering, organising, running
from events.models import Event, Kind
from moderation.actions import reports
from moderation.models import AuditEntry, Report
from sockets import leases, presence
from sockets.clock import Moment
from trencadis import columns
from trencadis.actions import games
from trencadis.actions import play as puzzle_play
from trencadis.models import Puzzle
from trencadis.rules.board import MOVES

CREW = {
    "Albatross": Level.HARD,
    "Narwhal": Level.HARD,
    "Barnacle": Level.NORMAL,
    "Cormorant": Level.NORMAL,
    "Marlin": Level.NORMAL,
    "Puffin": Level.EASY,
    "Limpet": Level.EASY,
}
"""Each sample player, and how well they shoot."""


def fill(now: Moment) -> None:
    random = Random(1)
    players = [User.objects.create_user(name, is_sample=True) for name in CREW]
    pairs = list(combinations(players, 2))
    random.shuffle(pairs)
    for hours_ago, pair in zip(range(len(pairs) * 9, 0, -9), pairs, strict=True):
        _play_match(pair, Moment(now.wall - timedelta(hours=hours_ago), now.play), random)
    for place, player in enumerate(players):
        for number in range(1, 15 - 2 * place):
            _solve(partial(games.start_level, number=number, random=random), player, now, random)
        _solve(games.start_daily, player, now, random)
    _file_a_report(players[0], players[-1], now)
    _hold_a_race(players, now, random)


@transaction.atomic
def remove() -> int:
    samples = User.objects.filter(is_sample=True)
    matches = Match.objects.filter(seats__user__in=samples)
    rooms = list(matches.values_list("room", flat=True))
    Event.objects.filter(organiser__in=samples).delete()
    Report.objects.filter(Q(reporter__in=samples) | Q(accused__in=samples)).delete()
    AuditEntry.objects.filter(target__in=samples).update(target=None)
    LedgerRow.objects.filter(user__in=samples).delete()
    Match.objects.filter(room__in=rooms).delete()
    Room.objects.filter(pk__in=rooms).delete()
    return samples.delete()[1].get(User._meta.label, 0)


def _play_match(pair: tuple[User, User], now: Moment, random: Random) -> None:
    """Played in one transaction, or a running server would see its turns run out.

    The thinking is done beforehand, as that transaction may hold up the server's own.
    """
    host, guest = pair
    options = Options(mode=random.choice(list(Mode)))
    fleets = {player: random_fleet(random) for player in pair}
    aims = [
        _sinking(fleets[guest], CREW[host.username], random),
        _sinking(fleets[host], CREW[guest.username], random),
    ]
    with transaction.atomic():
        code = seats.create(user_id=host.pk, options=options, now=now)
        seats.join(code=code, user_id=guest.pk, now=now)
        for player in pair:
            play.place(code=code, user_id=player.pk, ships=fleets[player], now=now)
        table = play.start(code=code, user_id=host.pk, now=now).table
        chat.say(room_id=table.room_id, user_id=host.pk, text="Good luck!", at=now.wall)
        while (turn := table.battle.turn) is not None:
            now = now.after(random.uniform(1, 6))
            table = play.fire(
                code=code, user_id=pair[turn].pk, cell=aims[turn].pop(0), now=now
            ).table


def _sinking(fleet: Fleet, level: Level, random: Random) -> list[Cell]:
    targets: list[Cell] = []
    while (chart := chart_of(fleet, targets)).afloat:
        targets.append(choose_shot(chart, level, random.getrandbits(63)))
    return targets


@transaction.atomic
def _solve(start: Callable[..., Puzzle], player: User, now: Moment, random: Random) -> None:
    """With a few false starts, so that the stars and the ranking vary."""
    puzzle = start(user_id=player.pk, now=now)
    detours = [random.choice(MOVES) for _ in range(random.randint(0, 4))]
    moves = [step for move in detours for step in (move, move.opposite)]
    for n, move in enumerate([*moves, *columns.moves_from(puzzle.solution)], start=1):
        now = now.after(random.uniform(0.5, 3))
        if puzzle_play.shift(code=puzzle.code, move=move, n=n, now=now).game.is_over:
            return


@transaction.atomic
def _hold_a_race(players: list[User], now: Moment, random: Random) -> None:
    host = players[0]
    terms = organising.Terms(
        "A sample race", Kind.RACE, minutes=5, rounds=3, difficulty=3, private=False
    )
    event = organising.create(organiser=host, terms=terms, now=now)
    for player in players:
        entering.join(code=event.code, user=player, now=now)
        visitor = presence.Visitor(uuid4(), event.place, player.pk)
        leases.lend([visitor.id], until=now.after(3600).play)
        presence.arrive(visitor, now, visitor.id)
    organising.start(code=event.code, by=host.pk, now=now)
    for _ in range(terms.rounds):
        running.advance(code=event.code, now=(now := now.after(60)))
        for puzzle in Puzzle.objects.open().filter(event_code=event.code):
            _solve(lambda *, user_id, now, racing=puzzle: racing, puzzle.user, now, random)
        running.advance(code=event.code, now=(now := now.after(120)))
    presence.forget(event.place)


def _file_a_report(reporter: User, accused: User, now: Moment) -> None:
    room = Match.objects.filter(seats__user=reporter).filter(seats__user=accused).get().room_id
    text = "This is a sample message, reported so that the queue has something in it."
    chat.say(room_id=room, user_id=accused.pk, text=text, at=now.wall)
    message = Message.objects.filter(room=room).latest("version")
    reports.report_message(
        reporter=reporter, message_id=message.pk, reason="other", note="", at=now.wall
    )
