"""Who has a socket open on a match: the players' presence, and the count of spectators."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q

from battleship.actions.change import Result, change, lock
from battleship.bulletin import group_of
from battleship.models import Match, Seat, Visit
from battleship.rules import presence
from sockets import sweeping
from sockets.clock import Moment
from sockets.publishing import publish
from sockets.refusal import NotFound

EXPIRY_MS = 12_000
"""A little over two heartbeats."""
MATCHES_AN_EXPIRY = 25
"""A dead server leaves thousands, and the caller has its own visits to renew."""


class Visitor(NamedTuple):
    id: UUID
    code: str
    user_id: int | None


@transaction.atomic
def arrive(*, visitor: Visitor, now: Moment) -> Result:
    match_id = Match.objects.filter(code=visitor.code).values_list("pk", flat=True).first()
    if match_id is None:
        raise NotFound
    lock(visitor.code)
    Visit.objects.bulk_create(
        [Visit(id=visitor.id, match_id=match_id, user_id=visitor.user_id, seen_ms=now.play)],
        ignore_conflicts=True,
    )
    return _roll_call(visitor.code, now)


@transaction.atomic
def depart(*, visitor: Visitor, now: Moment) -> None:
    if lock(visitor.code):
        Visit.objects.filter(pk=visitor.id).delete()
        _roll_call(visitor.code, now)


def renew(*, visitors: Collection[Visitor], now: Moment) -> None:
    visits = Visit.objects.filter(pk__in=[visitor.id for visitor in visitors])
    if visits.update(seen_ms=now.play) < len(visitors):
        known = set(visits.values_list("pk", flat=True))
        for visitor in visitors:
            if visitor.id not in known:
                with suppress(NotFound):
                    arrive(visitor=visitor, now=now)


def expire(*, now: Moment) -> None:
    stale = Visit.objects.filter(seen_ms__lt=now.play - EXPIRY_MS)

    @transaction.atomic
    def expire_in(code: str) -> None:
        if lock(code, skip_locked=True):
            stale.filter(match__code=code).delete()
            _roll_call(code, now)

    codes = stale.values_list("match__code", flat=True).distinct()
    sweeping.each(codes[:MATCHES_AN_EXPIRY], expire_in)


def audiences(codes: Collection[str]) -> Mapping[str, int]:
    """How many are watching each match that anybody watches. A player's tabs count once."""
    seated = Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user"))
    watching = Visit.objects.filter(~Exists(seated), match__code__in=codes).values("match__code")
    people = Count("user", distinct=True) + Count("pk", filter=Q(user=None))
    return dict(watching.annotate(people=people).values_list("match__code", "people"))


def _roll_call(code: str, now: Moment) -> Result:
    """The caller holds the lock, or a reload's close and open could each miss the other."""
    visits = Visit.objects.filter(match__code=code)
    users: list[int | None] = list(visits.values_list("user", flat=True))
    result = change(code, now, lambda t: presence.roll_call(t.battle, users, now.play))
    seated = {player.user_id for player in result.table.battle.players}
    watching = users.count(None) + len(set(users) - seated - {None})
    publish(group_of(code), "watchers", count=watching)
    return result
