"""Making guests, and noting that they are still about."""

from contextlib import suppress
from datetime import datetime, timedelta
from random import SystemRandom

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from accounts import guest_names
from accounts.access import check_name_is_free
from accounts.models import User
from accounts.refusals import NameTaken

KEPT_UNSEEN = timedelta(days=30)

_random = SystemRandom()


def create(*, at: datetime, name: str = "") -> User:
    if name:
        return _create(name, at)
    for digits in (2, 2, 3, 4, 5):
        with suppress(NameTaken):
            return _create(guest_names.drawn(_random, digits), at)
    return _create(guest_names.drawn(_random, digits=9), at)


def note_seen(*, guest: User, at: datetime) -> None:
    if not guest.seen_at or abs(at - guest.seen_at) >= timedelta(hours=1):
        User.objects.filter(pk=guest.pk).update(seen_at=at)


def give_up(*, guest_id: int, at: datetime) -> None:
    """For one who has signed out, and so can never come back. The next sweep erases them."""
    User.objects.filter(pk=guest_id, temporary=True).update(seen_at=at - KEPT_UNSEEN)


def _create(name: str, at: datetime) -> User:
    check_name_is_free(name)
    try:
        with transaction.atomic():
            return User.objects.create(
                username=name,
                password=make_password(None),
                temporary=True,
                date_joined=at,
                seen_at=at,
            )
    except IntegrityError:
        raise NameTaken from None
