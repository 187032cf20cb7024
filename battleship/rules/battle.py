"""Battleship, as a game for two: two fleets, and the shots at them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from random import Random
from typing import Self

from battleship.rules.board import Board
from battleship.rules.captains import CAPTAINS, anywhere
from battleship.rules.chart import Chart, chart_of
from battleship.rules.fleet import Fleet, Ship, fleet_of, random_fleet
from battleship.rules.grid import Cell
from battleship.rules.notation import (
    NAMED_CELLS,
    chart_view,
    read_fleet,
    sea_of,
    seen_view,
    ship_view,
    write_fleet,
)
from battleship.rules.refusals import AlreadyFiredThere, OffBoard
from core.refusal import NotFound
from matches.rules.state import SIDES, Ending, Move, Side, State, Status, View

SALVO_SHOTS = 5
OPENING_SALVO_SHOTS = 3
"""In the first turn of a match, which evens out going first."""
_BOARDS = {board.value: board for board in Board}


class Mode(StrEnum):
    CLASSIC = "classic"
    ALTERNATIVE = "alternative"
    SALVO = "salvo"


@dataclass(frozen=True, slots=True)
class Battle(State):
    sets_up = True

    @property
    def board(self) -> Board:
        return _BOARDS[self.options.board]

    def fleet_of(self, owner: Side) -> Fleet:
        return read_fleet(self.players[owner].setup, self.board)

    def chart_of(self, owner: Side) -> Chart:
        """What the shots so far have shown of `owner`'s sea."""
        return chart_of(self.fleet_of(owner), self.moves_of(owner.other), self.board)

    def written(self, ships: Sequence[Ship]) -> str:
        """All the ships as a set-up, or none in order to rearrange them."""
        return write_fleet(fleet_of(ships, self.board) if ships else ())

    @classmethod
    def read_move(cls, word: str) -> Cell:
        return NAMED_CELLS[word]

    def check_move(self, side: Side, what: Cell) -> None:
        if not self.board.holds(what):
            raise OffBoard(last=self.board.cells[-1])
        if what in self.moves_of(side):
            raise AlreadyFiredThere(cell=what)

    def after_move(self, move: Move) -> Self:
        shooter, target, now = move
        fleet = self.fleet_of(shooter.other)
        hit = any(target in ship.cells for ship in fleet)
        if self.moves_left > 1:  # A salvo is fired on one clock.
            after = replace(self, moves_left=self.moves_left - 1)
        else:
            goes_on = hit and self.options.mode == Mode.ALTERNATIVE
            after = self.with_turn(shooter if goes_on else shooter.other, now)
        fired = set(self.moves_of(shooter)) if hit else set()
        is_sunk = hit and all(ship.cells <= fired for ship in fleet)
        return after.ended(Ending.SUNK, shooter) if is_sunk else after

    def moves_a_turn(self) -> int:
        if self.options.mode != Mode.SALVO:
            return 1
        return OPENING_SALVO_SHOTS if self.started_at is None else SALVO_SHOTS

    def score_of(self, side: Side) -> int:
        """Their hits."""
        targets = self.moves_of(side)
        return len(targets) - len(self.chart_of(side.other).water) if targets else 0

    @property
    def is_for_points(self) -> bool:
        return self.options.board == Board.STANDARD

    def drawn_setup(self, random: Random) -> str:
        hides = CAPTAINS[self.options.captain].hides if self.options.captain else anywhere
        return write_fleet(random_fleet(random, self.board, hides))

    def shown_to_all(self) -> View:
        last = self.moves[-1] if self.moves else None
        view: View = {
            "shots_left": self.moves_left if self.status is Status.PLAYING else None,
            "last_shot": {"by": last.by, "cell": str(last.what)} if last else None,
            "seats": [self._seat(side) for side in SIDES[: len(self.players)]],
        }
        if self.options.is_slow and last:
            in_a_row = takewhile(lambda shot: shot.by is last.by, reversed(self.moves))
            view["last_turn"] = [str(shot.what) for shot in in_a_row][::-1]
        return view

    def _seat(self, side: Side) -> View:
        chart = self.chart_of(side)
        known = self.fleet_of(side) if self.outcome else chart.sunk
        ships = [seen_view(ship, ship in chart.sunk) for ship in known]
        return {"sea": sea_of(chart), "ships": ships}

    def secrets_of(self, side: Side, shown: View) -> View:
        sunk = {ship["ship"] for ship in shown["ships"] if ship["sunk"]}
        return {"ships": [seen_view(ship, ship.kind in sunk) for ship in self.fleet_of(side)]}

    def on_the_wall(self, side: Side) -> View:
        chart = self.chart_of(side)
        last = self.moves_of(side.other)[-1:]
        return {**chart_view(chart), "last_shot": str(last[0]) if last else None}

    def record(self) -> View:
        start = self.started_at or 0
        return {
            "seats": [{"ships": list(map(ship_view, self.fleet_of(side)))} for side in SIDES],
            "shots": [
                {"by": by, "cell": str(cell), "ms": at - start} for by, cell, at in self.moves
            ],
        }


def battle_of(state: State) -> Battle:
    """Battleship's own pages know no other game's match."""
    if not isinstance(state, Battle):
        raise NotFound
    return state
