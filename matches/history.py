"""Which of a player's matches are on show, on their profile and in the API alike."""

from django.db.models import Q, QuerySet

from accounts.models import User
from matches.access import hidden_by_a_pupil
from matches.models import Seat
from matches.rules.options import Origin


def finished_seats(player: User, viewer_id: int | None) -> QuerySet[Seat]:
    """The latest first. A private event's are for the player alone."""
    played = player.seats.filter(active=False, match__started_ms__isnull=False)
    if not is_own(player, viewer_id):
        in_private_event = Q(match__private=True, match__origin=Origin.EVENT)
        played = played.exclude(in_private_event | hidden_by_a_pupil(viewer_id, "match"))
    return played.defer("setup").order_by("-pk")


def replayable_seats(player: User, viewer_id: int | None) -> QuerySet[Seat]:
    """Of those, the ones whose codes the viewer is given. A private match's code is its key."""
    played = finished_seats(player, viewer_id)
    return played if is_own(player, viewer_id) else played.filter(match__private=False)


def is_own(player: User, viewer_id: int | None) -> bool:
    return viewer_id is not None and viewer_id in (player.pk, player.owner_id)
