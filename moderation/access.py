"""What a moderator may not do. The actions check it, so no page can forget to."""

from django.db.models import Q

from accounts.models import User
from battleship.models import Seat
from moderation.models import Report
from moderation.refusals import AboveSanction, AccountGone, NotAModerator, OwnCase, OwnOpponent


def check_moderator(moderator: User) -> None:
    if not moderator.has_perm("moderation.moderate"):
        raise NotAModerator


def check_impartial(moderator: User, player: User) -> None:
    """Only their own doing makes them a party, or a player could put themselves out of reach."""
    check_moderator(moderator)
    has_reported = Report.objects.open().filter(reporter=moderator, accused=player).exists()
    if moderator == player.keeper or (has_reported and not moderator.is_superuser):
        raise OwnCase


def check_not_playing(moderator: User, player: User) -> None:
    """For what would decide a running match between the two, or change its stakes."""
    own = Seat.objects.filter(user=moderator, active=True, match__status="playing")
    if own.filter(match__seats__user=player).exists():
        raise OwnOpponent


def check_may_sanction(moderator: User, player: User) -> None:
    check_impartial(moderator, player)
    if player.is_superuser:
        raise AboveSanction
    if player.deleted_at:
        raise AccountGone


def check_not_in_match(moderator: User, code: str) -> None:
    check_moderator(moderator)
    if Seat.objects.filter(Q(user=moderator) | Q(user__owner=moderator), match__code=code).exists():
        raise OwnCase


def check_not_in_report(moderator: User, report: Report) -> None:
    """A superuser may have nobody else to leave a report to."""
    check_moderator(moderator)
    if moderator.pk in (report.reporter_id, report.accused_id) and not moderator.is_superuser:
        raise OwnCase
