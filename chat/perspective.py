"""What one reader sees of a room."""

from accounts.models import Chat, User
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


def limit_in(room_id: int, user_id: int) -> Chat:
    room = Room.objects.filter(pk=room_id).first()
    return room.limit_for(User.objects.get(pk=user_id)) if room else Chat.OFF


def recent(room_id: int, user_id: int, limit: Chat = Chat.FREE) -> tuple[int, dict[int, Line]]:
    """The room's version, and the lines by id, oldest first. They are at least that recent."""
    version = Room.objects.filter(pk=room_id).values_list("version", flat=True).first()
    if not version:
        return 0, {}
    messages = (
        Message.objects.filter(room=room_id)
        .shown_to(user_id)
        .within(limit)
        .select_related("author")
    )
    latest = list(messages.order_by("-version")[:HISTORY])
    return version, {message.pk: line_of(message) for message in reversed(latest)}


def still_shown(ids: list[int], user_id: int, limit: Chat = Chat.FREE) -> set[int]:
    shown = Message.objects.filter(pk__in=ids).shown_to(user_id).within(limit)
    return set(shown.values_list("pk", flat=True))


def versions(room_ids: set[int]) -> dict[int, int]:
    return dict(Room.objects.filter(pk__in=room_ids, version__gt=0).values_list("pk", "version"))
