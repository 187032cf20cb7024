"""Who is asking, and whether they may."""

from datetime import datetime

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest

from accounts.models import RetiredName, Sanction, User
from accounts.refusals import NameReserved, NameRetired, NameTaken, SignInFirst, because_of
from accounts.reserved import passes_for_staff


def visitor_or_player(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def player_of(request: HttpRequest) -> User:
    """The signed-in player. A visitor is sent to the login page, and from there back again."""
    if not isinstance(request.user, User):
        raise SignInFirst
    return request.user


def check_not_banned(user_id: int, at: datetime) -> None:
    if ban := Sanction.objects.bans(at).filter(user=user_id).first():
        raise because_of(ban)


def check_may_speak(user_id: int, at: datetime) -> None:
    silencing = Sanction.objects.in_force(at).exclude(kind=Sanction.Kind.WARNING)
    owner = User.objects.filter(pk=user_id).values("owner")
    if sanction := silencing.filter(Q(user=user_id) | Q(user__in=owner)).first():
        raise because_of(sanction)


def check_name_is_free(name: str, wanted_by: User | None = None) -> None:
    """A player may go back to a name that was their own."""
    own = [wanted_by.pk] if wanted_by else []
    if User.objects.mistakable_for(name).exclude(pk__in=own).exists():
        raise NameTaken
    if RetiredName.objects.mistakable_for(name).exclude(user__in=own).exists():
        raise NameRetired
    if passes_for_staff(name, settings.PORTAL_NAME) and not (wanted_by and wanted_by.is_staff):
        raise NameReserved
