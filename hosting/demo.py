"""Sample players, whose matches and puzzles are really played through the actions."""

from random import Random

from django.db import transaction
from django.db.models import Q

from accounts.actions import conduct
from accounts.models import LedgerRow, User
from chat import actions as chat
from chat.models import Message, Room
from core import games
from core.clock import Moment
from events.models import Event
from matches.models import Match, SeatLock
from moderation.actions import reports
from moderation.models import AuditEntry, Report

CREW = {
    "Albatross": "hard",
    "Narwhal": "hard",
    "Barnacle": "normal",
    "Cormorant": "normal",
    "Marlin": "normal",
    "Puffin": "easy",
    "Limpet": "easy",
}
"""Each sample player, and how well they play."""
BOTS = {"Sextant": "hard", "Driftwood": "easy"}


def fill(now: Moment) -> None:
    random = Random(1)
    players = [User.objects.create_user(name, is_sample=True) for name in CREW]
    bots = [
        User.objects.create_user(name, is_sample=True, is_bot=True, owner=owner)
        for name, owner in zip(BOTS, players, strict=False)
    ]

    samples = {each: (CREW | BOTS)[each.username] for each in (*players, *bots)}
    for play in games.offered("samples"):
        play(samples, now, random)
    file_a_report(players[0], players[-1], now)


def file_a_report(reporter: User, accused: User, now: Moment) -> None:
    room = Match.objects.filter(seats__user=reporter).filter(seats__user=accused).get().room_id
    text = "This is a sample message, reported so that the queue has something in it."
    chat.say(room_id=room, user_id=accused.pk, text=text, at=now.wall)
    message = Message.objects.filter(room=room).latest("version")
    reports.report_message(
        reporter=reporter, message_id=message.pk, reason="other", note="", at=now.wall
    )
    conduct.block(blocker=reporter, blocked=accused)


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
    SeatLock.objects.filter(pk__in=samples).delete()
    samples.filter(is_bot=True).delete()
    return samples.delete()[1].get(User._meta.label, 0)
