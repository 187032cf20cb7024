"""What a shooter knows about the other fleet."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from battleship.rules.board import Board, Kind
from battleship.rules.fleet import Fleet, Ship
from battleship.rules.grid import Cell


@dataclass(frozen=True, slots=True)
class Chart:
    """The outcome of one player's shots. It has no room for a ship that still floats."""

    water: frozenset[Cell] = frozenset()
    hits: frozenset[Cell] = frozenset()
    """Hits on ships that still float. A ship that sinks takes its hits with it."""
    sunk: tuple[Ship, ...] = ()
    board: Board = field(kw_only=True)

    @property
    def fired_at(self) -> frozenset[Cell]:
        return self.water.union(self.hits, *(ship.cells for ship in self.sunk))

    @property
    def untried(self) -> list[Cell]:
        fired_at = self.fired_at
        return [cell for cell in self.board.cells if cell not in fired_at]

    @property
    def afloat(self) -> tuple[Kind, ...]:
        gone = {ship.kind for ship in self.sunk}
        return tuple(kind for kind in self.board.kinds if kind not in gone)


def chart_of(fleet: Fleet, targets: Iterable[Cell], board: Board) -> Chart:
    """What firing at `targets` reveals about `fleet`."""
    fired = frozenset(targets)
    hits: set[Cell] = set()
    sunk = []
    for ship in fleet:
        if ship.cells <= fired:
            sunk.append(ship)
        else:
            hits |= ship.cells & fired
    water = fired.difference(*(ship.cells for ship in fleet))
    return Chart(water, frozenset(hits), tuple(sunk), board=board)
