from secrets import token_hex

from django.utils import timezone

from accounts.models import User
from moderation.actions import team

PASSWORD = "a long tide of words"


def player(name, **fields):
    return User.objects.create_user(name, **fields)


def with_password(user):
    user.set_password(PASSWORD)
    user.save()
    return user


def moderator(name="mod"):
    user = player(name)
    team.appoint(player=user, at=timezone.now())
    return User.objects.get(pk=user.pk)


def unused(name):
    """For servers that several tests share."""
    return f"{name}-{token_hex(4)}"
