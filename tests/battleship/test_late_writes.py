"""A process reads the clock, freezes while others play on, and then stores what it had in hand."""

from contextlib import nullcontext
from dataclasses import replace

import pytest
from django.db import connection
from django.db.models import F

from battleship.actions.fleets import place
from core.models import Uptime
from matches.actions import play, sweeps
from matches.rules.refusals import MatchOver, NotYourTurn
from matches.rules.state import Side
from matches.table import read
from tests.battleship.matches import FLEET, HITS, fire_next, seated, shooter_of, started

TURN, FREEZE = 10, 12


def thawed(reading):
    Uptime.objects.update(alive_at=F("downtime") + reading.after(FREEZE).play)
    return replace(reading, read_at=reading.read_at - FREEZE)


def a_start(host, guest, now):
    code = seated(host, guest, now, turn_seconds=TURN)
    for user in (host, guest):
        place(code=code, user_id=user.pk, ships=FLEET, now=now)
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
    assert read(code).state.turn_ends_at == now.after(FREEZE + TURN).play


def win(code, shooter, _, now):
    play.move(code=code, user_id=shooter, what=HITS[-1], now=now)


def withdraw(code, _, opponent, now):
    play.withdraw(code=code, user_id=opponent, now=now)


def time_out(code, _, __, now):
    play.sync(code=code, now=now.after(TURN))


@pytest.mark.parametrize(
    ("slow", "quick", "refusal", "ending"),
    [
        (win, withdraw, MatchOver, "withdrawal"),
        (withdraw, win, MatchOver, "sunk"),
        (win, time_out, NotYourTurn, None),
        (time_out, win, None, "sunk"),
    ],
)
def test_a_change_that_is_overtaken_between_its_read_and_its_write_is_decided_again(
    ana, biel, now, slow, quick, refusal, ending
):
    code = started(ana, biel, now, turn_seconds=TURN)
    while len(read(code).state.moves_of(Side.HOST)) < len(HITS) - 1 or shooter_of(code) != ana.pk:
        fire_next(code, now, winner=ana)
    version, overtaking = read(code).version, [quick]

    def after_the_read(execute, sql, *rest):
        if "battleship_match" in sql and "UPDATE" in sql and overtaking:
            overtaking.pop()(code, ana.pk, biel.pk, now)
        return execute(sql, *rest)

    with (
        connection.execute_wrapper(after_the_read),
        pytest.raises(refusal) if refusal else nullcontext(),
    ):
        slow(code, ana.pk, biel.pk, now)
    after = read(code)
    assert (after.version, after.state.outcome and after.state.outcome.ending) == (
        version + 1,
        ending,
    )
    assert ana.ledger.count() == bool(ending)
