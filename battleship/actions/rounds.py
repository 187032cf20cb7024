"""Seating a whole round of an event at once."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from django.db.models import Q

from accounts.models import Sanction, User
from battleship.actions.opening import Opening, open_all
from battleship.actions.sitting import (
    TO_SIT,
    clear_to_sit,
    holding,
    is_capped,
    newcomer,
    set_computer_aside,
)
from battleship.models import Search, Seat
from battleship.rules.battle import Battle, Side, Status
from battleship.rules.options import Options
from sockets.clock import Moment


@dataclass(frozen=True, slots=True)
class Booking:
    """Two whom an event has paired. The first fires first."""

    players: tuple[User, User]
    aliases: tuple[str, str]


@contextmanager
def free_to_sit(*, user_ids: Collection[int], now: Moment) -> Iterator[dict[int, User]]:
    """Those of them whom `seat_round` may seat within the block: in no match against a person."""
    with holding(*user_ids):
        seated = Seat.objects.filter(active=True, slow=False, user__in=user_ids, match__computer="")
        users = User.objects.filter(pk__in=user_ids, is_active=True).exclude(
            Q(pk__in=seated.exclude(match__status=Status.WAITING).values("user"))
            | Q(pk__in=Sanction.objects.bans(now.wall).values("user"))
        )
        yield users.only(*TO_SIT, "username").in_bulk()


def seat_round(
    *,
    bookings: Sequence[Booking],
    options: Options,
    ends_by: int,
    event_code: str,
    chat_limit: str,
    now: Moment,
) -> list[str]:
    """`seats.seat_pair` for many at once. Who is kept apart is for the event to say."""
    ids = [user.pk for booking in bookings for user in booking.players]
    seated = Seat.objects.filter(active=True, slow=False, user__in=ids)
    for user_id in seated.values_list("user", flat=True):
        set_computer_aside(user_id=user_id, now=now)
        clear_to_sit(user_id, now, options)
    Search.objects.filter(user__in=ids).delete()
    openings = []
    for booking in bookings:
        host, guest = (newcomer(user, now) for user in booking.players)
        battle = Battle(options, (host, guest), first=Side.HOST, ends_by=ends_by)
        battle = replace(battle, options=replace(options, casual=battle.is_casual))
        battle = replace(battle, capped=not battle.is_casual and is_capped(host, guest, now))
        openings.append(Opening(battle, aliases=booking.aliases))
    return open_all(openings, now, event_code=event_code, chat_limit=chat_limit)
