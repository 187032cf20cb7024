"""What a player does at the table."""

from collections.abc import Sequence

from battleship.actions.change import Result, change, foresee
from battleship.actions.drafts import Draft
from battleship.rules import hurrying, presence, seating, turns
from battleship.rules.battle import Battle, Side
from battleship.rules.fleet import Ship
from battleship.rules.grid import Cell
from battleship.rules.refusals import AlreadyStarted, NotStarted, StaleShot
from battleship.table import Table
from core.clock import Moment


def sync(*, code: str, now: Moment) -> Result:
    return change(code, now)


def place(*, code: str, user_id: int | None, ships: Sequence[Ship], now: Moment) -> Result:
    return change(
        code, now, lambda t: seating.place(t.battle, t.battle.seat_of(user_id), ships, now.play)
    )


def start(*, code: str, user_id: int | None, now: Moment) -> Result:
    return change(code, now, lambda t: seating.start(t.battle, t.battle.seat_of(user_id), now.play))


def fire(
    *, code: str, user_id: int | None, cell: Cell, now: Moment, aimed_on: int | None = None
) -> Result:
    return change(code, now, lambda t: _fire(t, t.battle.seat_of(user_id), cell, aimed_on, now))


def draft_shot(
    *, last: Table, user_id: int | None, cell: Cell, now: Moment, aimed_on: int | None = None
) -> Draft | None:
    return foresee(last, now, lambda t: _fire(t, t.battle.seat_of(user_id), cell, aimed_on, now))


def fire_for_computer(*, code: str, cell: Cell, aimed_on: int, now: Moment) -> Result:
    return change(code, now, lambda t: _fire(t, Side.GUEST, cell, aimed_on, now))


def withdraw(
    *, code: str, user_id: int | None, now: Moment, saw_started: bool | None = None
) -> Result:
    """Leave, pressed just before the start, must not lose the match."""

    def rule(found: Table) -> Battle:
        after = seating.withdraw(found.battle, found.battle.seat_of(user_id))
        if saw_started not in (None, found.battle.started_at is not None):
            raise NotStarted if saw_started else AlreadyStarted
        return after

    return change(code, now, rule)


def claim(*, code: str, user_id: int | None, now: Moment) -> Result:
    return change(
        code, now, lambda t: presence.claim(t.battle, t.battle.seat_of(user_id), now.play)
    )


def free_seat(*, code: str, user_id: int | None, now: Moment) -> Result:
    return change(
        code, now, lambda t: seating.free_seat(t.battle, t.battle.seat_of(user_id), now.play)
    )


def decide_on_hits(*, code: str, now: Moment) -> Result:
    return change(code, now, lambda t: hurrying.decide_on_hits(t.battle))


def stop(*, code: str, now: Moment) -> Result:
    return change(code, now, lambda t: seating.stop(t.battle))


def _fire(table: Table, shooter: Side, cell: Cell, aimed_on: int | None, now: Moment) -> Battle:
    turns.check_turn(table.battle, shooter)
    if aimed_on is not None and not table.turn_version <= aimed_on <= table.version:
        raise StaleShot
    # Two servers' clocks may differ by a little.
    at = max([now.play, *(shot.at for shot in table.battle.shots[-1:])])
    return turns.fire(table.battle, shooter, cell, at)
