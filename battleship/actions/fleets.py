"""Placing a fleet."""

from collections.abc import Sequence

from battleship.rules.battle import battle_of
from battleship.rules.fleet import Ship
from core.clock import Moment
from matches.actions import play
from matches.actions.change import Result
from matches.rules.state import State


def place(*, code: str, user_id: int | None, ships: Sequence[Ship], now: Moment) -> Result:
    def choose(state: State) -> str:
        return battle_of(state).written(ships)

    return play.set_up(code=code, user_id=user_id, choose=choose, now=now)
