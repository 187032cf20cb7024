"""What brings the samples together: a lobby's matches, friends, a race and a report."""

from collections.abc import Mapping
from random import Random
from uuid import uuid4

from django.db import transaction

from accounts.actions import conduct
from accounts.models import User
from battleship.actions import seats
from battleship.computer.levels import Level
from battleship.models import Match
from battleship.rules.board import Board
from battleship.rules.options import DAY_SECONDS, Mode, Options
from challenges import actions as challenges
from chat import actions as chat
from chat.models import Message
from core.clock import Moment
from events.actions import entering, organising, running
from events.models import Kind
from friends import actions as friends
from hosting.demo.playing import play_match, solve
from moderation.actions import reports
from sockets import presence
from sockets.models import Lease
from trencadis.models import Puzzle


def meet_in_the_lobby(skills: Mapping[User, Level], now: Moment, random: Random) -> None:
    host, guest = skills
    options = Options(mode=random.choice(list(Mode)))

    def seat() -> str:
        code = seats.create(user_id=host.pk, options=options, now=now)
        seats.join(code=code, user_id=guest.pk, now=now)
        return code

    play_match(seat, options.board, skills, now, random)


def become_friends(skills: Mapping[User, Level], now: Moment, random: Random) -> None:
    """They follow each other, and play a slow skirmish by challenge."""
    maker, target = skills
    friends.follow(follower=maker, followed=target)
    friends.follow(follower=target, followed=maker)
    options = Options(Mode.SALVO, DAY_SECONDS, board=Board.SKIRMISH)

    def seat() -> str:
        code = challenges.make(maker=maker, target=target, options=options, now=now).code
        return challenges.accept(code=code, user_id=target.pk, now=now).match_code

    play_match(seat, options.board, skills, now, random)


@transaction.atomic
def hold_a_race(players: list[User], now: Moment, random: Random) -> None:
    host = players[0]
    terms = organising.Terms(
        "A sample race", Kind.RACE, minutes=5, rounds=3, difficulty=3, private=False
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


def file_a_report(reporter: User, accused: User, now: Moment) -> None:
    room = Match.objects.filter(seats__user=reporter).filter(seats__user=accused).get().room_id
    text = "This is a sample message, reported so that the queue has something in it."
    chat.say(room_id=room, user_id=accused.pk, text=text, at=now.wall)
    message = Message.objects.filter(room=room).latest("version")
    reports.report_message(
        reporter=reporter, message_id=message.pk, reason="other", note="", at=now.wall
    )
    conduct.block(blocker=reporter, blocked=accused)
