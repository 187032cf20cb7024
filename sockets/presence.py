"""Who is here, for any place: a match, a puzzle, the portal at large.

A visit points at its server's lease, so it ends with a server that dies or hangs. A visitor whom
the portal has failed is *let down*: no deadline passes for them until their game has called the
roll and made up for it. If they are gone by then, they are *awaited* for a while, with no lease.
So is anybody who is absent while a server may be keeping them out.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db.models import Exists, OuterRef, Q, QuerySet

from core.clock import Moment
from core.rewriting import Edit, rewrite
from sockets import hearing, leases
from sockets.models import Lease, Visit

ANY_PAGE = "portal"
"""The place of a player whom their own feed reaches."""

AWAITED_MS = 30_000
"""A page needs 7 s to give a silent server up, and a proxy may lead it there again."""

SINCE_ALWAYS = 0
"""Nobody knows since when a player has been kept out, so this is before any deadline."""


class Visitor(NamedTuple):
    id: UUID
    place: str
    user_id: int | None
    device: str = ""


@dataclass(frozen=True, slots=True)
class Roll:
    present: list[Visitor]
    let_down: dict[Visitor, int]
    """Since when. They may be present too."""
    gone: list[Visitor]


def arrive_all(visitors: Sequence[Visitor], now: Moment, lease: UUID = leases.OWN) -> None:
    visits = [Visit(**each._asdict(), lease_id=lease, seen_ms=now.play) for each in visitors]
    Visit.objects.bulk_create(
        visits, update_conflicts=True, unique_fields=["id"], update_fields=["lease"]
    )


def arrive_at_games(visitors: Sequence[Visitor], now: Moment, lease: UUID) -> None:
    """Those who may have been kept out are let down, for the roll call that follows."""
    arrive_all(visitors, now, lease)
    if leases.may_have_kept_out(now):
        Visit.objects.filter(pk__in=[each.id for each in visitors]).update(lost_ms=SINCE_ALWAYS)


def depart(*visitors: Visitor) -> None:
    """For a place with no clock to make up for. A game's visitor leaves in its `roll_call`."""
    Visit.objects.filter(pk__in=[each.id for each in visitors]).delete()


def current(now: Moment) -> QuerySet[Visit]:
    return Visit.objects.filter(_is_leased(now))


def on_some_page(user_ids: Collection[int], now: Moment) -> set[int]:
    visits = current(now).filter(place=ANY_PAGE, user_id__in=user_ids)
    return set(filter(None, visits.values_list("user_id", flat=True)))


def looking(user_ids: Collection[int], now: Moment) -> set[int]:
    visits = current(now).filter(user_id__in=user_ids, hidden=False)
    return set(filter(None, visits.values_list("user_id", flat=True)))


def hide(ids: Collection[UUID], *, hidden: bool) -> None:
    Visit.objects.filter(pk__in=ids).exclude(hidden=hidden).update(hidden=hidden)


def expected_at(places: Collection[str]) -> QuerySet[Visit]:
    """Whoever is at these games, or was let down by the portal and is still awaited."""
    return Visit.objects.filter(place__in=places)


def users_at(place: str) -> set[int | None]:
    return set(expected_at([place]).values_list("user_id", flat=True))


def is_visited(place: str) -> bool:
    """By somebody who is there, or who has gone and is still to be settled."""
    return Visit.objects.filter(place=place).exists()


@contextmanager
def roll_call(
    places: Collection[str], now: Moment, *, leaving: Collection[UUID | None] = ()
) -> Iterator[dict[str, Roll]]:
    """The caller holds each place's lock, or a reload's close and open could each miss the other.

    Whoever has gone is forgotten only after the block, so their deadlines still wait inside it.
    """
    rolls = {place: Roll([], {}, []) for place in places}
    rows = Visit.objects.filter(place__in=places).values_list(
        *Visitor._fields, "lost_ms", "lease", "lease__expires_ms", "lease__heard_ms"
    )
    for *fields, lost_ms, lease, expires_ms, heard_ms in rows:
        visitor = Visitor(*fields)
        roll = rolls[visitor.place]
        is_leased = lease == leases.OWN or (expires_ms is not None and expires_ms >= now.play)
        (roll.present if is_leased and visitor.id not in leaving else roll.gone).append(visitor)
        since = [lost_ms, None if is_leased else heard_ms]
        if lease == leases.OWN:
            since += [leases.stalled_since(), hearing.failed.get((visitor.place, visitor.user_id))]
        times = [at for at in since if at is not None]
        if times and (lease is not None or now.play - min(times) < AWAITED_MS):
            roll.let_down[visitor] = min(times)
    yield rolls
    _close(rolls.values())


def _close(rolls: Collection[Roll]) -> None:
    awaited, made_up_to = {}, []
    for roll in rolls:
        here = {None, *(visitor.user_id for visitor in roll.present)}
        for visitor, since_ms in roll.let_down.items():
            if visitor.user_id not in here:
                awaited[visitor.id] = Edit(
                    {"id": visitor.id}, {"lease_id": None, "lost_ms": since_ms}
                )
            elif visitor in roll.present:
                made_up_to.append(visitor.id)
    rewrite(Visit, list(awaited.values()))
    if made_up_to:
        Visit.objects.filter(pk__in=made_up_to).update(lost_ms=None)
    if gone := [visitor for roll in rolls for visitor in roll.gone if visitor.id not in awaited]:
        depart(*gone)


def heard_until(place: str, user_id: int | None, now: Moment) -> int:
    """Up to when all that this user sent here has been dealt with. Later deadlines must wait."""
    times = [hearing.heard_until(now.play, (place, user_id))]
    visits = Visit.objects.filter(place=place, user_id=user_id)
    rows = visits.values_list("lost_ms", "lease", "lease__heard_ms")
    if all(lease is None for _, lease, _ in rows) and leases.may_have_kept_out(now):
        return SINCE_ALWAYS
    for lost_ms, lease, heard_ms in rows:
        since = [lost_ms, leases.stalled_since() if lease == leases.OWN else heard_ms]
        times += [at for at in since if at is not None]
    return min(times)


def unsettled(kind: str, now: Moment, *, most: int | None) -> list[str]:
    """The codes of a kind's places where a lease has run out or somebody was let down."""
    visits = Visit.objects.filter(~_is_leased(now) | Q(lost_ms__isnull=False))
    visits = visits.exclude(lease=None, lost_ms__gt=now.play - AWAITED_MS)
    places = visits.filter(place__startswith=kind).values_list("place", flat=True).distinct()
    return [place.removeprefix(kind) for place in places[:most]]


def forget(place: str) -> None:
    """For a place that is no more."""
    Visit.objects.filter(place=place).delete()


def forget_gone(now: Moment, *, but_at: Collection[str]) -> None:
    """What the roll call is to these kinds of game, for places that have no clock."""
    gone = Visit.objects.filter(~_is_leased(now))
    for kind in but_at:
        gone = gone.exclude(place__startswith=kind)
    gone.delete()


def own_visits() -> set[UUID]:
    return set(Visit.objects.filter(lease=leases.OWN).values_list("pk", flat=True))


def disown(ids: Collection[UUID], now: Moment) -> None:
    """Give visits whose end could not be stored a lease of nobody's, for the next roll call."""
    Visit.objects.filter(pk__in=ids).update(lease=uuid4(), lost_ms=now.play)


def _is_leased(now: Moment) -> Exists:
    return Exists(Lease.objects.filter(pk=OuterRef("lease"), expires_ms__gte=now.play))
