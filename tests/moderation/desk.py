"""What moderators and reporters do, for tests to start from."""

from django.test import Client

from accounts.models import User
from chat import actions as chat
from chat.models import Message
from moderation.actions import reports


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def do(desk, deed, row, **fields):
    return desk.post(f"/admin/do/{deed}/{row.pk}/", {"reason": "Because.", "hours": 24, **fields})


def said(user, text, now, room_id=None):
    chat.say(room_id=room_id or chat.public_room_id(), user_id=user.pk, text=text, at=now.wall)
    return Message.objects.latest("pk")


def reported(reporter, message, now):
    return reports.report_message(
        reporter=reporter, message_id=message.pk, reason="abuse", note="", at=now.wall
    )


def fresh(user):
    return User.objects.get(pk=user.pk)
