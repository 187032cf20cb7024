"""What one reader sees of a room."""

from collections.abc import Sequence
from typing import NamedTuple

from accounts.models import Chat, User
from chat import access
from chat.models import Message, Room

HISTORY = 50

Line = dict[str, object]


def line_of(message: Message) -> Line:
    return {
        "type": "chat",
        "id": message.pk,
        "author": message.author.username,
        "text": message.text,
        **({"bot": True} if message.author.is_bot else {}),
        **({"phrase": message.phrase} if message.phrase else {}),
    }


class Reader(NamedTuple):
    room_id: int
    user_id: int


class ChatAccess(NamedTuple):
    limit: Chat
    has_lines: bool


def limit_in(room_id: int, user_id: int) -> Chat:
    return access_of([Reader(room_id, user_id)])[0].limit


def access_of(readers: Sequence[Reader]) -> list[ChatAccess]:
    rooms = Room.objects.in_bulk({reader.room_id for reader in readers})
    users = User.objects.select_related("owner").in_bulk({reader.user_id for reader in readers})
    return [
        ChatAccess(access.limit_for(users[user_id], room), room.version > 0)
        if (room := rooms.get(room_id))
        else ChatAccess(Chat.OFF, has_lines=False)
        for room_id, user_id in readers
    ]


def recent(room_id: int, user_id: int, limit: Chat) -> tuple[int, dict[int, Line]]:
    """The room's version, and the lines by id, oldest first. They are at least that recent."""
    version = Room.objects.filter(pk=room_id).values_list("version", flat=True).first()
    if not version:
        return 0, {}
    messages = access.shown_to(user_id, limit).filter(room=room_id).select_related("author")
    latest = list(messages.order_by("-version")[:HISTORY])
    return version, {message.pk: line_of(message) for message in reversed(latest)}


def still_shown(ids: list[int], user_id: int, limit: Chat) -> dict[int, str]:
    """Each with its author's present name."""
    shown = access.shown_to(user_id, limit).filter(pk__in=ids)
    return dict(shown.values_list("pk", "author__username"))


def versions(room_ids: set[int]) -> dict[int, int]:
    return dict(Room.objects.filter(pk__in=room_ids, version__gt=0).values_list("pk", "version"))
