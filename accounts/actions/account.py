"""Changing or ending an account."""

from datetime import datetime

from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.db import IntegrityError, transaction
from django.db.models import F, Q

from accounts import names
from accounts.access import check_name_is_free
from accounts.actions.standing import notify, recheck_sockets
from accounts.models import Block, RetiredName, User
from accounts.refusals import NameTaken


def rename(*, user: User, name: str, reason: str) -> str | None:
    """Returns the name that it retired, or None if the player has the new one already."""
    try:
        with transaction.atomic():
            user = User.objects.locked(user.pk)
            former, user.username = user.username, name
            if former == name:
                return None
            check_name_is_free(name, wanted_by=user)
            user.save()
            name_digest, shape_digest = names.digests(former)
            user.retired_names.create(name_digest=name_digest, shape_digest=shape_digest)
            RetiredName.objects.mistakable_for(name).filter(user=user).delete()
            user.notices.filter(kind__endswith="renamed").delete()
            kind = "guest_renamed" if user.temporary else "renamed"
            notify(user_id=user.pk, kind=kind, details={"name": name, "reason": reason})
    except IntegrityError:
        raise NameTaken from None
    return former


def note_login(*, user: User) -> None:
    """The player now reads their new name, if they have one, and the old ones stop working."""
    user.retired_names.update(logs_in=False)


def set_password(*, user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    for user_id in (user.pk, *user.bots.values_list("pk", flat=True)):
        recheck_sockets(user_id=user_id)


def end_sessions(*, user: User) -> None:
    User.objects.filter(pk=user.pk).update(session_epoch=F("session_epoch") + 1)
    user.refresh_from_db(fields=["session_epoch"])
    recheck_sockets(user_id=user.pk)


def remove_second_factor(*, user: User) -> bool:
    """False if they had none."""
    return bool(Authenticator.objects.filter(user=user).delete()[0])


@transaction.atomic
def anonymise(*, user: User, at: datetime) -> None:
    user = User.objects.locked(user.pk)
    user.username, user.email, user.deleted_at = f"~{user.pk}", "", at
    user.is_active = user.is_staff = user.is_superuser = False
    user.standing = user.last_login = None
    user.school_class = ""
    user.set_unusable_password()
    user.save()
    user.groups.clear()
    user.notices.all().delete()
    user.tokens.all().delete()
    user.retired_names.update(user=None)
    EmailAddress.objects.filter(user=user).delete()
    remove_second_factor(user=user)
    Block.objects.filter(Q(blocker=user) | Q(blocked=user)).delete()
    recheck_sockets(user_id=user.pk)
