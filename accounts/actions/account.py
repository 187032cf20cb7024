"""Changing or ending an account."""

from datetime import datetime

from allauth.account.models import EmailAddress
from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts.actions.standing import notify, recheck_sockets
from accounts.models import Block, User
from accounts.refusals import NameTaken


def _locked(user: User) -> User:
    """A fresh copy, so that saving it cannot undo points that have moved meanwhile."""
    return User.objects.select_for_update(no_key=True).get(pk=user.pk)


def rename(*, user: User, name: str, reason: str) -> None:
    try:
        with transaction.atomic():
            user = _locked(user)
            user.username = name
            user.save()
            notify(user_id=user.pk, kind="renamed", details={"name": name, "reason": reason})
    except IntegrityError:
        raise NameTaken from None


def set_password(*, user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    recheck_sockets(user_id=user.pk)


@transaction.atomic
def anonymise(*, user: User, at: datetime) -> None:
    user = _locked(user)
    user.username, user.email, user.deleted_at = f"~{user.pk}", "", at
    user.is_active = user.is_staff = user.is_superuser = False
    user.standing = user.last_login = None
    user.set_unusable_password()
    user.save()
    user.groups.clear()
    user.notices.all().delete()
    EmailAddress.objects.filter(user=user).delete()
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
    recheck_sockets(user_id=user.pk)
