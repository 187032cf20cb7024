"""The easy and normal levels: the rules of thumb that people play by."""

from collections.abc import Sequence
from random import Random

from battleship.rules.chart import Chart
from battleship.rules.grid import Cell

ATTENTION = 1 / 3
"""How often the easy level follows up a hit."""

_DIRECTIONS = ((-1, 0), (0, -1), (0, 1), (1, 0))


def easy_shot(chart: Chart, untried: Sequence[Cell], random: Random) -> Cell:
    """Anywhere at all, or now and then beside a hit."""
    beside_hits = [cell for cell in untried if _hits_in_line(chart, cell)]
    if beside_hits and random.random() < ATTENTION:
        return random.choice(beside_hits)
    return random.choice(untried)


def normal_shot(chart: Chart, untried: Sequence[Cell], random: Random) -> Cell:
    """At the end of the longest line of hits, or with no hits on one colour of a chequerboard."""
    if not chart.hits:
        return random.choice([cell for cell in untried if (cell.row + cell.column) % 2])
    lines = {cell: _hits_in_line(chart, cell) for cell in untried}
    longest = max(lines.values())
    return random.choice([cell for cell in untried if lines[cell] == longest])


def _hits_in_line(chart: Chart, cell: Cell) -> int:
    """The longest straight run of hits that starts next to the cell."""
    longest = 0
    for down, across in _DIRECTIONS:
        step = 1
        while Cell(cell.row + step * down, cell.column + step * across) in chart.hits:
            step += 1
        longest = max(longest, step - 1)
    return longest
