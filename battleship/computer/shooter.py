"""The computer's next shot."""

from random import Random

import numpy as np

from battleship.computer.chances import hit_chances
from battleship.computer.levels import Level
from battleship.rules.chart import Chart
from battleship.rules.grid import CELLS, Cell


def choose_shot(chart: Chart, level: Level, seed: int) -> Cell:
    """A cell not yet fired at. The same chart, level and seed give the same cell."""
    random = Random(seed)
    if level == Level.HARD:
        heat = hit_chances(chart, 500, np.random.default_rng(random.getrandbits(64)))
        return CELLS[int(heat.argmax())]
    fired_at = chart.fired_at
    untried = [cell for cell in CELLS if cell not in fired_at]
    beside_hits = [
        cell
        for cell in untried
        if any(abs(cell.row - hit.row) + abs(cell.column - hit.column) == 1 for hit in chart.hits)
    ]
    return random.choice(beside_hits or untried)
