"""What a moderator does to a match and its points."""

from contextlib import suppress
from datetime import datetime

from django.db import transaction

from accounts.models import LedgerRow, User
from accounts.refusals import NothingToRefund
from battleship.actions import play, refunds
from events.actions import corrections
from moderation import access
from moderation.actions.audit import Act, record
from sockets.clock import Moment


@transaction.atomic
def stop(*, moderator: User, code: str, reason: str, now: Moment) -> None:
    access.check_not_in_match(moderator, code)
    host = play.stop(code=code, now=now).table.battle.players[0]
    record(moderator, Act.STOP, host.user_id, at=now.wall, reason=reason, detail=code)


@transaction.atomic
def refund(*, moderator: User, code: str, reason: str, at: datetime) -> None:
    access.check_not_in_match(moderator, code)
    corrections.void(match_code=code)
    winner = next(row for row in refunds.refund(code=code, at=at) if row.won)
    record(moderator, Act.REFUND, winner.user_id, at=at, reason=reason, detail=code)


def refund_all_won_by(*, moderator: User, player: User, reason: str, at: datetime) -> None:
    """A transaction a match, to keep the locks in order. The moderator's own matches are left."""
    access.check_impartial(moderator, player)
    access.check_not_playing(moderator, player)
    won = player.ledger.filter(kind=LedgerRow.Kind.RESULT, won=True).exclude(opponent=moderator)
    refunded = 0
    for code in won.order_by("-pk").values_list("match_code", flat=True):
        with suppress(NothingToRefund):
            refund(moderator=moderator, code=code, reason=reason, at=at)
            refunded += 1
    if not refunded:
        raise NothingToRefund
