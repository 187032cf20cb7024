"""How well one player shot, and how lucky they were."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from battleship.computer.chances import hit_chances
from battleship.rules.board import Board
from battleship.rules.chart import Chart, chart_of
from battleship.rules.fleet import Fleet
from battleship.rules.grid import CELLS, Cell

FLEETS_WEIGHED = 2000
COSTLIEST_SHOWN = 3
NEGLIGIBLE_COST = 0.05
"""A shot that gave up less than this was a sound one, and the chances are only estimates."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """One shot, judged by what the shooter knew before it."""

    heat: tuple[float, ...]
    """The chance of a hit on each cell of the standard grid in reading order; 0 if fired at."""
    chance: float
    """The chance on the cell chosen."""
    best: Cell
    best_chance: float
    hit: bool

    @property
    def cost(self) -> float:
        """The chance of a hit that the shot gave up."""
        return self.best_chance - self.chance


@dataclass(frozen=True, slots=True)
class Analysis:
    shots: tuple[Verdict, ...]
    skill: float | None
    """0–100: the mean of each shot's chance as a share of the best. None with no shots."""
    luck: float
    """Hits made less hits expected."""
    costliest: tuple[int, ...]
    """The indexes of up to three shots that cost most, worst first."""


def analyse(fleet: Fleet, targets: Sequence[Cell], board: Board) -> Analysis:
    """Judge one player's shots, in the order fired, at the other's fleet."""
    shots = tuple(_judge(fleet, targets[:n], target, board) for n, target in enumerate(targets))
    return Analysis(shots, _skill(shots), _luck(shots), _costliest(shots))


def heat_of(chart: Chart) -> tuple[float, ...]:
    random = np.random.default_rng(len(chart.fired_at))
    return tuple(hit_chances(chart, FLEETS_WEIGHED, random).tolist())


def percentages(heat: Sequence[float], board: Board) -> list[int]:
    """One for each of the board's own cells."""
    return [round(heat[cell.number] * 100) for cell in board.cells]


def _judge(fleet: Fleet, earlier: Sequence[Cell], target: Cell, board: Board) -> Verdict:
    heat = heat_of(chart_of(fleet, earlier, board))
    chance, best_chance = heat[target.number], max(heat)
    return Verdict(
        heat=heat,
        chance=chance,
        best=target if chance == best_chance else CELLS[heat.index(best_chance)],
        best_chance=best_chance,
        hit=any(target in ship.cells for ship in fleet),
    )


def _skill(shots: Sequence[Verdict]) -> float | None:
    # With the whole fleet sunk there is no best cell to be measured against.
    shares = [shot.chance / shot.best_chance for shot in shots if shot.best_chance]
    return 100 * fmean(shares) if shares else None


def _luck(shots: Sequence[Verdict]) -> float:
    return sum((shot.hit - shot.chance for shot in shots), start=0.0)


def _costliest(shots: Sequence[Verdict]) -> tuple[int, ...]:
    costly = [index for index, shot in enumerate(shots) if shot.cost > NEGLIGIBLE_COST]
    costly.sort(key=lambda index: shots[index].cost, reverse=True)
    return tuple(costly[:COSTLIEST_SHOWN])
