"""A process reads the clock, freezes while others play on, and then stores what it had in hand."""

from dataclasses import replace

import pytest
from django.db.models import F

from battleship.actions import play, sweeps
from battleship.table import read
from sockets.models import Uptime
from tests.battleship.matches import FLEET, fire_next, seated, started

TURN, FREEZE = 10, 12


def thawed(reading):
    Uptime.objects.update(alive_at=F("downtime") + reading.after(FREEZE).play)
    return replace(reading, read_at=reading.read_at - FREEZE)


def a_start(host, guest, now):
    code = seated(host, guest, now, turn_seconds=TURN)
    for user in (host, guest):
        play.place(code=code, user_id=user.pk, ships=FLEET, now=now)
    play.start(code=code, user_id=host.pk, now=thawed(now))
    return code


def a_shot(host, guest, now):
    code = started(host, guest, now, turn_seconds=TURN)
    fire_next(code, thawed(now))
    return code


def a_sweep(host, guest, now):
    code = started(host, guest, now.after(-TURN), turn_seconds=TURN)
    sweeps.apply_due_deadlines(now=thawed(now))
    return code


@pytest.mark.parametrize("begin_a_turn", [a_start, a_shot, a_sweep])
def test_the_turn_that_it_begins_is_a_whole_one(ana, biel, now, begin_a_turn):
    code = begin_a_turn(ana, biel, now)
    assert read(code).battle.turn_ends_at == now.after(FREEZE + TURN).play
