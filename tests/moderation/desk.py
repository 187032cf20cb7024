"""What moderators and reporters do, for tests to start from."""

from django.apps import apps
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import User
from accounts.searching import bare
from chat import actions as chat
from chat.models import Message, Room
from moderation.actions import reports
from tests.people import player


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def do(desk, deed, row, **fields):
    return desk.post(f"/admin/do/{deed}/{row.pk}/", {"reason": "Because.", "hours": 24, **fields})


def said(user, text, now, room_id=None):
    chat.say(room_id=room_id or chat.public_room_id(), user_id=user.pk, text=text, at=now.wall)
    return Message.objects.latest("pk")


def write_lines(user, now, count):
    lines = [f"{n} {'é' * 400}" for n in range(count)]
    room = Room.objects.create()
    Message.objects.bulk_create(
        Message(room=room, author=user, version=n, text=text, created_at=now.wall)
        for n, text in enumerate(lines)
    )
    return lines


def reported(reporter, message, now):
    return reports.report_message(
        reporter=reporter, message_id=message.pk, reason="abuse", note="", at=now.wall
    )


def bot_of(owner, name):
    return player(name, is_bot=True, owner=owner)


def fresh(user):
    return User.objects.get(pk=user.pk)


def all_that_is_stored(but=()):
    """With no capitals or accents, and with what is inside the sessions."""
    models = [model for model in apps.get_models() if model.__name__ not in but]
    rows = [list(model._base_manager.values_list()) for model in models]
    return bare(str([rows, [session.get_decoded() for session in Session.objects.all()]]))
