"""Which of a player's matches are on show."""

from django.db.models import QuerySet

from accounts.models import User
from battleship.models import Seat
from battleship.rules.options import Origin


def finished_seats(player: User, *, seen_by: User | None) -> QuerySet[Seat]:
    """The latest first. A private event's are for the player alone."""
    played = player.seats.filter(active=False, match__started_ms__isnull=False)
    if seen_by not in (player, player.keeper):
        played = played.exclude(match__private=True, match__origin=Origin.EVENT)
    return played.defer("fleet").order_by("-pk")
