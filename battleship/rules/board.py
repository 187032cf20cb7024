"""The size of a sea, and the ships that sail on it."""

from enum import StrEnum
from functools import cached_property

from battleship.rules.grid import CELLS, SIZE, Cell


class Kind(StrEnum):
    CARRIER = "carrier"
    BATTLESHIP = "battleship"
    CRUISER = "cruiser"
    SUBMARINE = "submarine"
    DESTROYER = "destroyer"


class Board(StrEnum):
    """A smaller one is the top left corner of the standard grid."""

    size: int
    kinds: tuple[Kind, ...]
    """Largest first."""

    STANDARD = "standard"
    SKIRMISH = "skirmish"

    def __init__(self, name: str) -> None:
        self.size, self.kinds = {
            "standard": (SIZE, tuple(Kind)),
            "skirmish": (7, (Kind.BATTLESHIP, Kind.CRUISER, Kind.DESTROYER)),
        }[name]

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """In reading order."""
        return tuple(filter(self.holds, CELLS))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.size and 0 <= cell.column < self.size
