"""What a teacher does to a class. Its passwords are printed on cards and kept nowhere."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from accounts import names
from accounts.actions import account, groups
from accounts.models import Group, Membership, User
from challenges import actions as challenges
from core.clock import Moment
from core.codes import ALPHABET
from core.refusal import TryAgain
from moderation import access
from moderation.actions import departure
from moderation.actions.audit import Act, record
from moderation.refusals import NotAClassAccount

MAX_PUPILS = 500


@dataclass(frozen=True, slots=True)
class Card:
    account: str
    password: str
    school_class: str
    pupil: str = ""
    """As the list had it. It is printed, and not stored."""


def class_called(name: str, teacher: User) -> Group | None:
    """One of the teacher's own, however it is spelt."""
    own = Group.objects.filter(memberships__in=teacher.memberships.leaders()).order_by("pk")
    return next((each for each in own if names.class_key(each.name) == names.class_key(name)), None)


def create(
    *, moderator: User, school_class: str, pupils: Sequence[tuple[str, str]], at: datetime
) -> list[Card]:
    """All of them, each a name in the class and the whole name, or none."""
    access.check_moderator(moderator)
    cards = [Card(name, _password(), school_class, pupil) for name, pupil in pupils]
    new = [groups.NewPupil(c.account, c.account, make_password(c.password)) for c in cards]
    accounts = groups.made_up_accounts(len(new))
    try:
        with transaction.atomic():
            User.objects.locked(moderator.pk)
            group = class_called(school_class, moderator) or groups.create(
                leader=moderator, name=school_class, kind=Group.Kind.CLASS, at=at
            )
            if group.memberships.filter(name__in=[each.name for each in new]).exists():
                raise TryAgain  # The form was sent twice.
            groups.add_pupils(group=group, pupils=new, accounts=accounts, at=at)
            record(moderator, Act.CLASS, None, at=at, detail=f"{group}: {len(cards)}")
    except IntegrityError:  # A guest has just been given one of the made-up names.
        raise TryAgain from None
    return cards


def new_card(*, moderator: User, player: User, reason: str, at: datetime) -> Card:
    place = _place_of(player, moderator)
    password = _password()
    player.set_password(password)  # Slow, so before any lock.
    with transaction.atomic():
        account.store_password(user=player)
        account.remove_second_factor(user=player)
        record(moderator, Act.CARD, player.pk, at=at, reason=reason)
    return Card(place.name, password, place.group.name)


def unused_in(group: Group) -> QuerySet[Membership]:
    return group.memberships.pupils().filter(user__last_login=None).order_by("name")


def new_cards(*, moderator: User, group: Group, at: datetime) -> list[Card]:
    """For a class whose cards were lost before they were printed. A card in use stays good."""
    unused = unused_in(group).select_related("user")[:MAX_PUPILS]
    return [new_card(moderator=moderator, player=each.user, reason="", at=at) for each in unused]


def delete_pupil(*, moderator: User, player: User, reason: str, now: Moment) -> None:
    _place_of(player, moderator)
    record(moderator, Act.DELETE_PUPIL, player.pk, at=now.wall, reason=reason)
    departure.delete_account(player=player, now=now)


@transaction.atomic
def let_out(*, moderator: User, group: Group, is_let_out: bool, reason: str, now: Moment) -> None:
    access.check_keeps(moderator, group)
    groups.let_out(group=group, is_let_out=is_let_out)
    if not is_let_out:
        challenges.cancel_with_outsiders(group=group, now=now)
    act = Act.LET_OUT if is_let_out else Act.KEEP_IN
    record(moderator, act, None, at=now.wall, reason=reason, detail=group.name)


def _place_of(pupil: User, teacher: User) -> Membership:
    place = pupil.memberships.pupils().select_related("group").first()
    if place is None:
        raise NotAClassAccount
    access.check_keeps(teacher, place.group)
    return place


def _password() -> str:
    return "-".join("".join(secrets.choice(ALPHABET) for _ in range(3)) for _ in range(3))
