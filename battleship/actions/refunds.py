"""Undoing what a finished match did to the points."""

from datetime import datetime

from django.db import transaction
from django.db.models import F

from accounts.actions import points
from accounts.models import LedgerRow
from battleship import table
from battleship.actions.change import announce
from battleship.models import Match
from sockets.clock import Moment


@transaction.atomic
def refund(*, code: str, at: datetime) -> list[LedgerRow]:
    Match.objects.filter(code=code).update(refunded=True, version=F("version") + 1)
    rows = points.refund(match_code=code, at=at)
    announce(table.read(code), Moment(at, play=0))  # A finished match shows no clock.
    return rows
