from secrets import token_hex

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from accounts.actions import groups
from accounts.models import Group, User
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


def class_of(teacher, name="6B", *, is_let_out=False):
    group = groups.create(leader=teacher, name=name, kind=Group.Kind.CLASS, at=timezone.now())
    groups.let_out(group=group, is_let_out=is_let_out)
    return group


def pupil(name, group, password=None):
    new = [groups.NewPupil(name, name, make_password(password))]
    accounts = groups.made_up_accounts(1)
    [place] = groups.add_pupils(group=group, pupils=new, accounts=accounts, at=timezone.now())
    return User.objects.get(pk=place.user_id)


def unused(name):
    """For servers that several tests share."""
    return f"{name}-{token_hex(4)}"
