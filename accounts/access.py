"""Who is asking, and whether they may."""

from datetime import datetime

from django.http import HttpRequest

from accounts.models import Sanction, User
from accounts.refusals import SignInFirst, because_of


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
    if sanction := silencing.filter(user=user_id).first():
        raise because_of(sanction)
