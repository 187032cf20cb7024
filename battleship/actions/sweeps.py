"""What is done to matches that nobody is asking about. All of it is safe to repeat."""

import secrets
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction

from battleship.actions import play
from battleship.actions.change import Result, change, lock
from battleship.computer.levels import Level
from battleship.computer.shooter import choose_shot
from battleship.models import Match
from battleship.rules import turns
from battleship.rules.battle import Side
from battleship.rules.chart import Chart
from chat.models import Room
from sockets import sweeping, workers
from sockets.clock import Moment
from sockets.refusal import Refusal

CANCELLED_KEPT = timedelta(days=7)


def apply_due_deadlines(*, now: Moment) -> None:
    def apply(code: str) -> None:
        with transaction.atomic():
            if not lock(code, skip_locked=True):
                return
            result = change(code, now)
        if aim := Aim.if_due(result):
            cell = workers.quick.wait_for(choose_shot, aim.chart, aim.level, aim.seed)
            with suppress(Refusal):  # Somebody else has played this turn meanwhile.
                play.fire_for_computer(code=code, cell=cell, aimed_on=aim.version, now=now)

    sweeping.each(Match.objects.due(now.play).values_list("code", flat=True), apply)


def clear_cancelled(*, at: datetime) -> None:
    """Forget matches that never started, with their chat unless a played match shares it."""
    old = Match.objects.filter(
        ending="cancelled", started_ms=None, ended_at__lt=at - CANCELLED_KEPT
    )
    while batch := dict(old.values_list("pk", "room")[:500]):
        with transaction.atomic():
            codes = Match.objects.filter(pk__in=batch).values("code")
            Match.objects.filter(room__in=batch.values(), rematch_code__in=codes).update(
                rematch_code=""
            )
            Match.objects.filter(pk__in=batch).delete()
            Room.objects.filter(pk__in=batch.values(), matches=None).delete()


@dataclass(frozen=True, slots=True)
class Aim:
    """All that the computer is given to choose its shot, which it does outside any lock."""

    chart: Chart
    level: Level
    seed: int
    version: int

    @classmethod
    def if_due(cls, result: Result) -> "Aim | None":
        table = result.table
        at = turns.computer_fires_at(table.battle)
        if table.computer is None or at is None or at > result.now.play:
            return None
        chart = table.battle.chart_of(Side.HOST)
        return cls(chart, table.computer, secrets.randbits(63), table.version)
