"""Moving points. Each movement is a ledger row, written in the caller's transaction."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from accounts import glicko
from accounts.actions import notifying
from accounts.glicko import NEWCOMER
from accounts.models import LedgerRow, Notice, User
from accounts.refusals import NothingToRefund

ESTABLISHED = glicko.MAX_POINTS + 1
_MOVED = (
    *("rating_value", "deviation", "volatility", "points", "standing"),
    *("rated_matches", "wins", "losses", "last_rated_at"),
)


@transaction.atomic(savepoint=False)
def record_result(
    *, match_code: str, winner_id: int, loser_id: int, at: datetime
) -> dict[int, LedgerRow]:
    players = _lock([winner_id, loser_id])
    ratings = {pk: _rating_at(player, at) for pk, player in players.items()}
    rows = {}
    for own, other, won in ((winner_id, loser_id, True), (loser_id, winner_id, False)):
        player = players[own]
        player.rated_matches += 1
        player.wins += won
        player.losses += not won
        player.last_rated_at = at
        rows[own] = _move(
            player,
            glicko.after_period(ratings[own], [(ratings[other], won)]),
            LedgerRow(opponent_id=other, match_code=match_code, kind="result", won=won),
            at,
        )
    return rows


@transaction.atomic
def refund(*, match_code: str, at: datetime) -> list[LedgerRow]:
    """Take a match out of both players' ratings and records, as if it had not been played.

    All that are refunded at the same `at` are one refund, and share a notice.
    """
    rows = LedgerRow.objects.filter(match_code=match_code)
    results = list(rows.filter(kind=LedgerRow.Kind.RESULT))
    players = _lock([result.user_id for result in results])
    if rows.filter(kind=LedgerRow.Kind.REFUND).exists():
        raise NothingToRefund
    refunds = []
    for result in results:
        player = players[result.user_id]
        player.rated_matches -= 1
        player.wins -= result.won
        player.losses -= not result.won
        row = LedgerRow(
            opponent_id=result.opponent_id, match_code=match_code, kind="refund", won=result.won
        )
        restored = glicko.without(player.rating, result.before, result.after)
        refunds.append(_move(player, restored if player.rated_matches else NEWCOMER, row, at))
        if not player.deleted_at:
            _add_to_notice(row)
    return refunds


def tell_of_refund(*, user_ids: Iterable[int], at: datetime) -> None:
    """On their open pages, once it is complete."""
    for user_id in user_ids:
        for notice in _notice_of_refund(user_id, at):
            notifying.show_at_once(notice)


def _notice_of_refund(user_id: int, at: datetime) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user_id, details__refunded_at=at.isoformat())


def _add_to_notice(row: LedgerRow) -> None:
    new = Notice(user=row.user, send_at=row.created_at)
    notice = _notice_of_refund(row.user_id, row.created_at).first() or new
    matches = int(notice.details.get("matches", 0)) + 1
    notice.kind = "refunds" if matches > 1 else "refund"
    notice.details = {
        "refunded_at": row.created_at.isoformat(),
        "matches": str(matches),
        "change": f"{int(notice.details.get('change', 0)) + row.change:+d}",
    }
    notice.save()


def _lock(ids: Collection[int]) -> dict[int, User]:
    """Always in the order of their ids, so that two matches ending at once cannot deadlock."""
    players = User.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    return {player.pk: player for player in players}


def _rating_at(player: User, at: datetime) -> glicko.Rating:
    return glicko.after_idling(player.rating, (at - (player.last_rated_at or at)) / timedelta(1))


def _move(player: User, after: glicko.Rating, row: LedgerRow, at: datetime) -> LedgerRow:
    row.user, row.created_at = player, at
    row.rating_before, row.rating_after = player.rating_value, after.value
    row.deviation_before, row.deviation_after = player.deviation, after.deviation
    row.volatility_before, row.volatility_after = player.volatility, after.volatility
    row.save()
    player.rating_value, player.points = after.value, after.points
    player.deviation, player.volatility = after.deviation, after.volatility
    is_ranked = player.rated_matches and not player.deleted_at
    lift = 0 if player.provisional else ESTABLISHED
    player.standing = after.points + lift if is_ranked else None
    player.save(update_fields=_MOVED)
    return row
