"""What a sanction or a limit keeps somebody from, and which names are free."""

from datetime import datetime

from django.conf import settings
from django.db.models import Q

from accounts.models import Chat, RetiredName, Sanction, User
from accounts.refusals import NameReserved, NameRetired, NameTaken, because_of
from accounts.reserved import passes_for_staff


def check_not_banned(user_id: int, at: datetime) -> None:
    if ban := Sanction.objects.bans(at).filter(user=user_id).first():
        raise because_of(ban)


def check_may_speak(user_id: int, at: datetime) -> None:
    silencing = Sanction.objects.in_force(at).exclude(kind=Sanction.Kind.WARNING)
    owner = User.objects.filter(pk=user_id).values("owner")
    if sanction := silencing.filter(Q(user=user_id) | Q(user__in=owner)).first():
        raise because_of(sanction)


def most_chat_for(user: User) -> Chat:
    """The freest that they can choose. A bot has no more than its owner has chosen."""
    is_sheltered = user.temporary or user.is_pupil
    owners = user.owner.chat if user.owner else Chat.FREE
    return Chat.strictest(settings.CHAT, owners, Chat.PHRASES if is_sheltered else Chat.FREE)


def chat_limit_of(user: User) -> Chat:
    return Chat.strictest(user.chat, most_chat_for(user))


def check_name_is_free(name: str, wanted_by: User | None = None) -> None:
    """A player may go back to a name that was their own."""
    own = [wanted_by.pk] if wanted_by else []
    if User.objects.mistakable_for(name).exclude(pk__in=own).exists():
        raise NameTaken
    retired = RetiredName.objects.mistakable_for(name).exclude(user__in=own)
    if retired.exclude(user__is_pupil=True).exists():  # A refusal would tell of the pupil.
        raise NameRetired
    if passes_for_staff(name, settings.PORTAL_NAME) and not (wanted_by and wanted_by.is_staff):
        raise NameReserved
