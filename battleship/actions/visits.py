"""Who is at a match: the players' presence, and the count of spectators."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from battleship.actions.change import Result, change, lock
from battleship.bulletin import group_of
from battleship.models import PLACE, Seat, Visit
from battleship.rules import deadlines
from battleship.rules.battle import Battle
from battleship.rules.presence import roll_call
from battleship.table import Table
from sockets import leases, presence
from sockets.clock import Moment
from sockets.publishing import publish
from sockets.refusal import NotFound

EXPIRY_MS = 12_000
"""The lease of a client that has no socket."""

MATCHES_AN_EXPIRY = 250
"""A dead server leaves thousands, and the caller has deadlines to apply too."""


class Visitor(NamedTuple):
    id: UUID
    code: str
    user_id: int | None


@transaction.atomic
def arrive(*, visitor: Visitor, now: Moment, lease: UUID | None = None) -> Result:
    """With no server's `lease` the visitor holds a short one, and must `renew` it."""
    if not lock(visitor.code):
        raise NotFound
    if lease is None:
        leases.lend([visitor.id], until=now.play + EXPIRY_MS)
    at_match = presence.Visitor(visitor.id, group_of(visitor.code), visitor.user_id)
    presence.arrive_at_game(at_match, now, lease or visitor.id)
    return _call_roll(visitor.code, now)


@transaction.atomic
def depart(*, visitor: Visitor, now: Moment) -> None:
    if lock(visitor.code):
        _call_roll(visitor.code, now, leaving=visitor.id)
    else:
        presence.forget(group_of(visitor.code))


def renew(*, visitors: Collection[Visitor], now: Moment) -> None:
    ids = [visitor.id for visitor in visitors]
    leases.lend(ids, until=now.play + EXPIRY_MS)
    known = set(Visit.objects.filter(pk__in=ids).values_list("pk", flat=True))
    for visitor in visitors:
        if visitor.id not in known:
            with suppress(NotFound):
                arrive(visitor=visitor, now=now)


def expire(*, now: Moment) -> None:
    """End the visits whose lease has run out, and give time back to whoever was let down."""

    @transaction.atomic
    def settle(code: str) -> None:
        if lock(code, skip_locked=True):
            _call_roll(code, now)
        elif not Seat.objects.filter(match__code=code).exists():
            presence.forget(group_of(code))

    presence.settle(PLACE, now, settle, most=MATCHES_AN_EXPIRY)


def audiences(codes: Collection[str]) -> Mapping[str, int]:
    """How many are watching each match that anybody watches."""
    here, seated = defaultdict(list), defaultdict(list)
    visits = Visit.objects.filter(place__in=map(group_of, codes), lease__isnull=False)
    for place, user_id in visits.values_list("place", "user_id"):
        here[place.removeprefix(PLACE)].append(user_id)
    for code, user_id in Seat.objects.filter(match__code__in=here).values_list(
        "match__code", "user"
    ):
        seated[code].append(user_id)
    counts = {code: _spectators(users, seated[code]) for code, users in here.items()}
    return {code: count for code, count in counts.items() if count}


def _call_roll(code: str, now: Moment, leaving: UUID | None = None) -> Result:
    with presence.roll_call(group_of(code), now, leaving=leaving) as roll:
        users = [visitor.user_id for visitor in roll.present]

        def rule(found: Table) -> Battle:
            battle = roll_call(found.battle, users, now.play)
            for visitor in roll.let_down:
                if (side := battle.side_of(visitor.user_id)) is not None:
                    battle = deadlines.reprieve(battle, side, now.play)
            return battle

        result = change(code, now, rule)
    seated = (player.user_id for player in result.table.battle.players)
    publish(group_of(code), "watchers", count=_spectators(users, seated))
    return result


def _spectators(here: list[int | None], seated: Iterable[int | None]) -> int:
    """A user's tabs count once."""
    return here.count(None) + len(set(here) - {None, *seated})
