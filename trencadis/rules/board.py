"""The cross of 45 places, and the 36 moves that shift its lines."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import TypeVar

from trencadis.rules.refusals import BadMove

T = TypeVar("T")

SIDE = 9
COLOURS = "YGLBR"

PLACES = tuple(
    (row, column)
    for row in range(SIDE)
    for column in range(SIDE)
    if row // 3 == 1 or column // 3 == 1
)
"""The row and column, from zero, of each of the 45 places in reading order."""

BLOCKS = tuple(
    tuple(place for place, (row, column) in enumerate(PLACES) if (row // 3, column // 3) == block)
    for block in ((0, 1), (1, 0), (1, 1), (1, 2), (2, 1))
)
"""The places of each block."""
TOP, LEFT, CENTRE, RIGHT, BOTTOM = BLOCKS

Position = str
"""The colour at each of the 45 places, a letter each."""

SOLVED: Position = "Y" * 9 + "GGGLLLBBB" * 3 + "R" * 9


@dataclass(frozen=True, slots=True)
class Move:
    name: str
    """`R4+` moves row 4 right, `C4+` moves column 4 down, and `-` goes the other way."""
    sources: tuple[int, ...]
    """For each place, the place whose tile arrives there."""

    @staticmethod
    def parse(name: str) -> "Move":
        try:
            return _BY_NAME[name.strip().upper()]
        except KeyError:
            raise BadMove from None

    @property
    def opposite(self) -> "Move":
        return _BY_NAME[self.name[:2] + ("-" if self.name[2] == "+" else "+")]

    def shift(self, tiles: Sequence[T]) -> tuple[T, ...]:
        return tuple(tiles[source] for source in self.sources)

    def __repr__(self) -> str:
        return self.name


def _move(axis: str, line: int, sign: str) -> Move:
    places = [place for place, at in enumerate(PLACES) if at["RC".index(axis)] == line]
    step = 1 if sign == "+" else -1
    sources = list(range(len(PLACES)))
    for along, place in enumerate(places):
        sources[place] = places[(along - step) % len(places)]
    return Move(f"{axis}{line + 1}{sign}", tuple(sources))


MOVES = tuple(_move(axis, line, sign) for axis in "RC" for line in range(SIDE) for sign in "+-")
_BY_NAME = {move.name: move for move in MOVES}


def play(position: Position, *moves: Move) -> Position:
    for move in moves:
        position = "".join(move.shift(position))
    return position


def is_solved(position: Position) -> bool:
    return all(len({position[place] for place in block}) == 1 for block in BLOCKS)


def misplaced(position: Position) -> int:
    """How many tiles are outside their block, under the best choice of a colour for each block."""
    counts = [Counter(position[place] for place in block) for block in BLOCKS]
    return len(PLACES) - max(
        sum(count[colour] for count, colour in zip(counts, order, strict=True))
        for order in permutations(COLOURS)
    )


def rows_of(signs: Sequence[str]) -> list[str]:
    """One sign a place, laid out as nine rows of nine with `.` in the corners."""
    by_place = dict(zip(PLACES, signs, strict=True))
    return [
        "".join(by_place.get((row, column), ".") for column in range(SIDE)) for row in range(SIDE)
    ]
