"""The computer's next shot."""

from random import Random

from battleship.computer.habits import easy_shot, normal_shot
from battleship.computer.levels import Level
from battleship.computer.search import hard_shot
from battleship.rules.chart import Chart
from battleship.rules.grid import Cell


def choose_shot(chart: Chart, level: Level, seed: int) -> Cell:
    """A cell not yet fired at. The same chart, level and seed give the same cell."""
    random = Random(seed)
    untried = chart.untried
    if not chart.afloat:
        return random.choice(untried)
    match level:
        case Level.EASY:
            return easy_shot(chart, untried, random)
        case Level.NORMAL:
            return normal_shot(chart, untried, random)
        case Level.HARD:
            return hard_shot(chart, random)
