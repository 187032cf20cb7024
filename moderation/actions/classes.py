"""Class accounts, whose passwords are printed on cards and kept nowhere."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts.access import check_name_is_free
from accounts.actions import account
from accounts.models import User
from accounts.refusals import NameTaken
from moderation import access
from moderation.actions.audit import Act, record
from moderation.refusals import NotAClassAccount
from sockets.codes import ALPHABET

MAX_PUPILS = 500


@dataclass(frozen=True, slots=True)
class Card:
    account: str
    password: str
    school_class: str
    pupil: str = ""
    """As the list had it. It is printed, and not stored."""


def create(
    *, moderator: User, school_class: str, pupils: Sequence[tuple[str, str]], at: datetime
) -> list[Card]:
    """All of them, each an account's name and the pupil's own, or none."""
    access.check_moderator(moderator)
    cards = [Card(name, _password(), school_class, pupil) for name, pupil in pupils]
    hashes = [make_password(card.password) for card in cards]  # Slow, so before any lock.
    try:
        with transaction.atomic():
            for card, hashed in zip(cards, hashes, strict=True):
                check_name_is_free(card.account)
                User.objects.create(
                    username=card.account, password=hashed, school_class=school_class
                )
            record(moderator, Act.CLASS, None, at=at, detail=f"{school_class}: {len(cards)}")
    except IntegrityError:
        raise NameTaken from None
    return cards


@transaction.atomic
def new_card(*, moderator: User, player: User, reason: str, at: datetime) -> Card:
    """Or a moderator could take over any account."""
    access.check_moderator(moderator)
    if not player.school_class or player.is_staff or player.is_superuser or player.deleted_at:
        raise NotAClassAccount
    card = Card(player.username, _password(), player.school_class)
    account.set_password(user=player, password=card.password)
    account.remove_second_factor(user=player)
    record(moderator, Act.CARD, player.pk, at=at, reason=reason)
    return card


def members_of(school_class: str) -> QuerySet[User]:
    pupils = User.objects.exclude(school_class="").filter(school_class__iexact=school_class)
    return pupils.filter(is_staff=False, is_superuser=False, deleted_at=None).order_by("username")


@transaction.atomic
def new_cards(*, moderator: User, school_class: str, at: datetime) -> list[Card]:
    """For a class whose cards were lost before they were printed. A card in use stays good."""
    unused = members_of(school_class).filter(last_login=None)
    return [
        new_card(moderator=moderator, player=each, reason="", at=at) for each in unused[:MAX_PUPILS]
    ]


def _password() -> str:
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(3)) for _ in range(3))
