"""Who is here, for any place: a match, a puzzle, the portal at large.

A visit points at its server's lease, so it ends with a server that dies or hangs. A visitor whom
the portal has failed is *let down*: no deadline passes for them until their game has called the
roll and made up for it. If they are gone by then, they are *awaited* for a while, with no lease.
So is anybody who is absent while a server may be keeping them out.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db.models import Exists, OuterRef, Q, QuerySet

from sockets import hearing, leases, sweeping
from sockets.clock import Moment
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


def arrive(visitor: Visitor, now: Moment, lease: UUID = leases.OWN) -> None:
    visit = Visit(**visitor._asdict(), lease_id=lease, seen_ms=now.play)
    Visit.objects.bulk_create(
        [visit], update_conflicts=True, unique_fields=["id"], update_fields=["lease"]
    )


def arrive_at_game(visitor: Visitor, now: Moment, lease: UUID = leases.OWN) -> None:
    """One who may have been kept out is let down, for the roll call that follows."""
    arrive(visitor, now, lease)
    if leases.may_have_kept_out(now):
        Visit.objects.filter(pk=visitor.id).update(lost_ms=SINCE_ALWAYS)


def depart(visitor: Visitor) -> None:
    """For a place with no clock to make up for. A game's visitor leaves in its `roll_call`."""
    Visit.objects.filter(pk=visitor.id).delete()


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


def is_visited(place: str) -> bool:
    """By somebody who is there, or who has gone and is still to be settled."""
    return Visit.objects.filter(place=place).exists()


@contextmanager
def roll_call(place: str, now: Moment, *, leaving: UUID | None = None) -> Iterator[Roll]:
    """The caller holds the place's lock, or a reload's close and open could each miss the other.

    Whoever has gone is forgotten only after the block, so their deadlines still wait inside it.
    """
    roll, gone = Roll([], {}), []
    rows = Visit.objects.filter(place=place).values_list(
        *Visitor._fields, "lost_ms", "lease", "lease__expires_ms", "lease__heard_ms"
    )
    for *fields, lost_ms, lease, expires_ms, heard_ms in rows:
        visitor = Visitor(*fields)
        is_leased = lease == leases.OWN or (expires_ms is not None and expires_ms >= now.play)
        if is_leased and visitor.id != leaving:
            roll.present.append(visitor)
        else:
            gone.append(visitor.id)
        since = [lost_ms, None if is_leased else heard_ms]
        if lease == leases.OWN:
            since += [leases.stalled_since(), hearing.failed.get((place, visitor.user_id))]
        times = [at for at in since if at is not None]
        if times and (lease is not None or now.play - min(times) < AWAITED_MS):
            roll.let_down[visitor] = min(times)
    yield roll
    here = {None, *(visitor.user_id for visitor in roll.present)}
    for visitor, since_ms in roll.let_down.items():
        if visitor.user_id not in here:
            gone.remove(visitor.id)
            Visit.objects.filter(pk=visitor.id).update(lease=None, lost_ms=since_ms)
        elif visitor in roll.present:
            Visit.objects.filter(pk=visitor.id).update(lost_ms=None)
    if gone:
        Visit.objects.filter(pk__in=gone).delete()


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


def settle(kind: str, now: Moment, call_roll: Callable[[str], object], *, most: int | None) -> None:
    """Call the roll at each place of a kind where a lease has run out or somebody was let down."""
    unsettled = Visit.objects.filter(~_is_leased(now) | Q(lost_ms__isnull=False))
    unsettled = unsettled.exclude(lease=None, lost_ms__gt=now.play - AWAITED_MS)
    places = unsettled.filter(place__startswith=kind).values_list("place", flat=True).distinct()
    sweeping.each([place.removeprefix(kind) for place in places[:most]], call_roll)


def forget(place: str) -> None:
    """For a place that is no more."""
    Visit.objects.filter(place=place).delete()


def forget_gone(now: Moment, *, but_at: Collection[str]) -> None:
    """What `settle` is to these kinds of game, for places that have no clock."""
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
