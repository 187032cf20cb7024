"""Positions in which one shot is clearly the best, and why it is."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from random import Random

from battleship.computer.analysis import heat_of, percentages
from battleship.computer.levels import Level
from battleship.computer.shooter import choose_shot
from battleship.rules.board import Board
from battleship.rules.chart import Chart, chart_of
from battleship.rules.fleet import random_fleet
from battleship.rules.grid import Cell

SAMPLING_ERROR = 2
"""Percentage points, on the worst cell of the most tangled charts."""
CLEAR_LEAD = 3 * SAMPLING_ERROR
MOST_BEST_CELLS = 3


class Reason(StrEnum):
    IN_LINE = "in_line"
    BESIDE = "beside"
    ROOM = "room"


def clear_best(heat: Sequence[int]) -> list[int]:
    """The indexes of the best cells, or none unless they are few and well ahead of all the rest."""
    least = max(heat) - SAMPLING_ERROR
    best = [index for index, chance in enumerate(heat) if chance >= least]
    rest = max((chance for chance in heat if chance < least), default=100)
    is_clear = len(best) <= MOST_BEST_CELLS and min(heat[n] for n in best) - rest >= CLEAR_LEAD
    return best if is_clear else []


def reason_for(cell: Cell, hits: Collection[Cell]) -> Reason:
    def is_hit(down: int, right: int) -> bool:
        return Cell(cell.row + down, cell.column + right) in hits

    ways = [way for way in ((0, 1), (0, -1), (1, 0), (-1, 0)) if is_hit(*way)]
    if any(is_hit(2 * down, 2 * right) or is_hit(-down, -right) for down, right in ways):
        return Reason.IN_LINE
    return Reason.BESIDE if ways else Reason.ROOM


def from_a_computers_game(seed: int) -> tuple[Chart, list[int]]:
    """A chart and its heat. One on which the answer is a certain hit teaches too little."""
    random = Random(seed)
    while True:
        fleet, targets, charts = random_fleet(random, Board.STANDARD), list[Cell](), []
        while (chart := chart_of(fleet, targets, Board.STANDARD)).afloat:
            charts.append(chart)
            targets.append(choose_shot(chart, Level.NORMAL, random.getrandbits(63)))
        for chart in random.sample(charts, len(charts)):
            heat = percentages(heat_of(chart), chart.board)
            if clear_best(heat) and max(heat) < 100:
                return chart, heat
