"""What a moderator may not do. The actions check it, so no page can forget to."""

from django.db.models import Q

from accounts.models import User
from battleship.models import Seat
from moderation.models import Report
from moderation.refusals import AboveSanction, AccountGone, NotAModerator, OwnCase


def check_moderator(moderator: User) -> None:
    if not moderator.has_perm("moderation.moderate"):
        raise NotAModerator


def check_impartial(moderator: User, player: User) -> None:
    """They are a party if it is themselves, their opponent now, or in an open report with them."""
    check_moderator(moderator)
    between = Q(reporter=moderator, accused=player) | Q(reporter=player, accused=moderator)
    if (
        moderator == player
        or Report.objects.open().filter(between).exists()
        or Seat.objects.filter(user=moderator, active=True, match__seats__user=player).exists()
    ):
        raise OwnCase


def check_may_sanction(moderator: User, player: User) -> None:
    check_impartial(moderator, player)
    if player.is_superuser:
        raise AboveSanction
    if player.deleted_at:
        raise AccountGone


def check_not_in_match(moderator: User, code: str) -> None:
    check_moderator(moderator)
    if Seat.objects.filter(match__code=code, user=moderator).exists():
        raise OwnCase


def check_not_in_report(moderator: User, report: Report) -> None:
    check_moderator(moderator)
    if moderator.pk in (report.reporter_id, report.accused_id):
        raise OwnCase
