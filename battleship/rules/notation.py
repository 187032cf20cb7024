"""How a fleet is stored, and how ships and seas are written for a client."""

from functools import cache, lru_cache

from battleship.rules.board import Board
from battleship.rules.chart import Chart
from battleship.rules.fleet import Fleet, Ship
from battleship.rules.grid import CELLS
from matches.rules.state import View

NAMED_CELLS = {str(cell): cell for cell in CELLS}


def write_fleet(fleet: Fleet) -> str:
    return " ".join(f"{ship.at}{'v' if ship.vertical else 'h'}" for ship in fleet)


@lru_cache(maxsize=32_768)
def read_fleet(text: str, board: Board) -> Fleet:
    """`A1h B3v …`: each ship's top or left cell and its direction, largest ship first."""
    return tuple(
        Ship(kind, NAMED_CELLS[word[:-1]], word[-1] == "v")
        for kind, word in zip(board.kinds, text.split(), strict=False)
    )


def ship_view(ship: Ship) -> View:
    return {"ship": ship.kind, "at": str(ship.at), "vertical": ship.vertical}


@cache
def seen_view(ship: Ship, sunk: bool) -> View:
    """Kept, as each shot shows some twelve."""
    return {**ship_view(ship), "sunk": sunk}


def sea_of(chart: Chart) -> list[str]:
    size = chart.board.size
    signs = ["."] * size**2
    marks = [("o", chart.water), ("x", chart.hits), *(("#", ship.cells) for ship in chart.sunk)]
    for mark, cells in marks:
        for row, column in cells:
            signs[row * size + column] = mark
    sea = "".join(signs)
    return [sea[first : first + size] for first in range(0, size**2, size)]


def chart_view(chart: Chart) -> View:
    return {"sea": sea_of(chart), "ships": [seen_view(ship, True) for ship in chart.sunk]}
