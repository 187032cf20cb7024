"""Which hosts of open matches would know at once that somebody had joined."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from battleship.models import Match, Seat
from sockets import presence
from sockets.clock import Moment

ON_THE_WAY = timedelta(seconds=30)
"""For this long after opening a match its host counts as present, socket or not."""


def present(matches: Iterable[Match], now: Moment) -> QuerySet[Seat]:
    """Their seats. A host who is on another page is told there."""
    elsewhere = presence.current(now).filter(place=presence.ANY_PAGE, user_id=OuterRef("user"))
    just_opened = Q(match__created_at__range=(now.wall - ON_THE_WAY, now.wall + ON_THE_WAY))
    seats = Seat.objects.filter(match__in=matches, number=0)
    return seats.filter(Q(connected=True) | Exists(elsewhere) | just_opened)
