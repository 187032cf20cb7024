"""A class's pupils and their cards. Hashing takes a while, so it is done before any lock."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts.access import taught_by
from accounts.actions import account, groups, notifying
from accounts.models import Group, Membership, User
from accounts.names import name_key
from accounts.tokens import digest_of
from challenges import actions as challenges
from core.chains import short_transaction
from core.clock import Moment
from core.database import let_go
from core.limits import Quota
from core.refusal import TryAgain
from groups import class_lists, refusals
from groups.actions import people
from groups.cards import Card, new_login
from groups.class_lists import Pupil
from moderation.actions import follow_ups

MOST_PUPILS = 2_000
CARDS = Quota("cards", limit=5_000, seconds=people.DAY_SECONDS, refusal=refusals.TooManyCards)
"""By address, which a stranger cannot change as easily as their account."""
DRAWS = 5
"""Another class, or a guest, may take a made-up name between its drawing and its saving."""


def add(
    *,
    teacher: Membership,
    pupils: Sequence[Pupil],
    address: str,
    at: datetime,
    seen: int | None = None,
) -> list[Card]:
    """All of them or none. `seen` is how many the class had when its teacher checked the list."""
    group, before = teacher.group, _names_in(teacher.group)
    if seen not in (None, len(before)):
        raise refusals.ListHasChanged
    people.check_room(group, len(pupils))
    if taught_by(teacher.user_id).count() + len(pupils) > MOST_PUPILS:
        raise refusals.TooManyPupils(limit=MOST_PUPILS)
    cards = _cards_for(class_lists.short_names(pupils, before), address)
    new = [
        groups.NewPupil(c.name, c.login, make_password(c.password), digest_of(c.secret))
        for c in cards
    ]
    for _ in range(DRAWS):
        accounts = groups.made_up_accounts(len(new))
        with suppress(IntegrityError), transaction.atomic():
            if _names_in(people.lock(group)) != before:
                raise refusals.ListHasChanged
            groups.add_pupils(group=group, pupils=new, accounts=accounts, at=at)
            return cards
    raise TryAgain


def replace_cards(*, places: Sequence[Membership], address: str) -> list[Card]:
    cards = _cards_for([place.name for place in places], address)
    for place, card in zip(places, cards, strict=True):
        place.user.set_password(card.password)
    for place, card in zip(places, cards, strict=True):
        with short_transaction():
            same = Membership.objects.filter(pk=place.pk, group=place.group_id)
            if same.update(login=card.login, card_digest=digest_of(card.secret)):
                account.store_password(user=place.user)
                account.remove_second_factor(user=place.user)
    return cards


def rename(*, place: Membership, name: str, now: Moment) -> None:
    with transaction.atomic():
        people.lock(place.group)
        Membership.objects.filter(pk=place.pk).update(name=_unlike(name, place.group, place))
        follow_ups.schedule(user=place.user, kind=follow_ups.Kind.RENAME, at=now.wall)
    follow_ups.finish_for(user=place.user, now=now)


@transaction.atomic
def move(*, place: Membership, to: Group, now: Moment) -> None:
    """Their card, their progress and their points go with them."""
    people.check_room(people.lock(to), 1)
    Membership.objects.filter(pk=place.pk).update(group=to, name=_unlike(place.name, to, place))
    challenges.cancel_all_of(user_id=place.user_id, now=now)
    notifying.withdraw(user=place.user, group=place.group)
    groups.log_out(pupils=Membership.objects.filter(pk=place.pk))


def release(*, place: Membership) -> Card:
    """The account becomes an ordinary player's, under its made-up name. The real one goes."""
    pupil, card = place.user, Card(place.name, place.user.username, secret="")
    pupil.set_password(card.password)
    with transaction.atomic():
        if not Membership.objects.filter(pk=place.pk).delete()[0]:
            raise refusals.NoSuchPerson
        pupil.retired_names.all().delete()
        pupil.notices.exclude(url="").delete()
        User.objects.filter(Q(pk=pupil.pk) | Q(owner=pupil)).update(is_pupil=False)
        account.store_password(user=pupil)
    account.erase_sessions(user_id=pupil.pk)
    return card


def _names_in(group: Group) -> list[str]:
    return list(group.memberships.pupils().order_by("pk").values_list("name", flat=True))


def _unlike(name: str, group: Group, own: Membership) -> str:
    others = group.memberships.pupils().exclude(pk=own.pk).values_list("name", flat=True)
    return class_lists.short_names([Pupil(name, "")], list(others))[0]


def _cards_for(called: Sequence[str], address: str) -> list[Card]:
    """Each with a login that is no other card's, and no player's name."""
    CARDS.spend(address, len(called))
    logins: dict[int, str] = {}
    digits = 2
    while len(logins) < len(called):
        drawn = {new_login(name, digits): n for n, name in enumerate(called) if n not in logins}
        taken = {
            *logins.values(),
            *Membership.objects.filter(login__in=drawn).values_list("login", flat=True),
            *User.objects.filter(name_key__in=map(name_key, drawn)).values_list(
                "name_key", flat=True
            ),
        }
        logins |= {
            n: login for login, n in drawn.items() if taken.isdisjoint([login, name_key(login)])
        }
        digits = min(digits + 1, 6)
    let_go()
    return [Card(name, logins[n]) for n, name in enumerate(called)]
