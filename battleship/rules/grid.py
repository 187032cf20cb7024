"""The 10×10 grid and its cells."""

import re
from typing import NamedTuple

from battleship.rules.refusals import BadCell

SIZE = 10
COLUMNS = "ABCDEFGHIJ"

_CELL_NAME = re.compile(r"([A-J])\s*(10|0?[1-9])")


class Cell(NamedTuple):
    """A square, counted from zero at the top left: `Cell(row=6, column=1)` is B7."""

    row: int
    column: int

    @classmethod
    def parse(cls, name: str) -> "Cell":
        found = _CELL_NAME.fullmatch(name.strip().upper())
        if not found:
            raise BadCell
        return cls(int(found[2]) - 1, COLUMNS.index(found[1]))

    @property
    def number(self) -> int:
        """The place in reading order, 0–99."""
        return self.row * SIZE + self.column

    def __str__(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"


CELLS = tuple(Cell(row, column) for row in range(SIZE) for column in range(SIZE))
