"""What somebody may write in a room, and which of its lines they are shown."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.access import chat_limit_of, has_blocked, is_kept_in, kept_in
from accounts.models import Chat, User
from chat.models import Member, Message, Room


def lobby_limit_of(user: User) -> Chat:
    return Chat.OFF if user.temporary or is_kept_in(user) else chat_limit_of(user)


def limit_for(user: User, room: Room) -> Chat:
    """It covers what they write and what they are shown."""
    own = lobby_limit_of(user) if room.is_public else chat_limit_of(user)
    return Chat.strictest(room.limit, own)


def addressed_to(user_id: int) -> QuerySet[Message]:
    """All that was said in the user's hearing, whether or not it is shown to them."""
    was_there = Member.objects.filter(
        room=OuterRef("room"), user=user_id, since_version__lt=OuterRef("version")
    )
    in_public = Q(room__is_public=True) & ~Q(author__in=kept_in())
    return Message.objects.filter(in_public | Exists(was_there))


def shown_to(user_id: int, limit: Chat) -> QuerySet[Message]:
    if limit is Chat.OFF:
        return Message.objects.none()
    heard = addressed_to(user_id).filter(hidden=False).exclude(has_blocked(user_id, "author"))
    return heard if limit is Chat.FREE else heard.exclude(phrase="")
