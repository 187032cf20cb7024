"""Keeping a place in quick pairing while playing something else."""

from django.db import transaction

from accounts.access import check_not_kept_in
from accounts.models import User
from battleship import pairing
from battleship.actions import seats
from battleship.actions.change import announce_seats, change
from battleship.bulletin import LISTINGS_GROUP
from battleship.models import Search
from battleship.refusals import NobodyWaiting
from battleship.rules import seating
from battleship.rules.battle import Battle, Status
from battleship.rules.board import Board
from battleship.rules.refusals import SeatTaken
from battleship.table import Table
from core.clock import Moment
from sockets.publishing import publish


@transaction.atomic
def keep_place(*, code: str, user_id: int, now: Moment) -> Board:
    """Give up the seat in a match that is waiting. Refused if somebody has just joined it."""

    check_not_kept_in(User.objects.get(pk=user_id))

    def give_up(found: Table) -> Battle:
        side = found.battle.seat_of(user_id)
        if found.battle.status is Status.OVER:
            return found.battle
        if found.battle.status is not Status.WAITING:
            raise SeatTaken
        return seating.withdraw(found.battle, side)

    board = change(code, now, give_up).table.battle.options.board
    Search.objects.update_or_create(
        user_id=user_id, defaults={"board": board, "created_at": now.wall}
    )
    announce_seats([user_id])
    return board


@transaction.atomic
def accept(*, player: User, now: Moment) -> str:
    """A match against the computer is set aside, but only if somebody is still there."""
    search = Search.objects.filter(user=player).first()
    if search is None or not pairing.searches_of([player.pk], now).get(player.pk):
        raise NobodyWaiting
    return seats.pair(
        user_id=player.pk, now=now, board=Board(search.board), sets_computer_aside=True
    )


def stop(*, user_id: int) -> None:
    Search.objects.filter(user=user_id).delete()
    announce_seats([user_id])
    publish(LISTINGS_GROUP, "listings")
