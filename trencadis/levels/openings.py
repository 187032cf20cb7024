"""Each level's opening position and solution, kept in `openings.txt`, a line a level."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random

from trencadis.levels.table import DESIGNS
from trencadis.rules.board import Move, Position
from trencadis.rules.level import Design, Level
from trencadis.rules.shuffle import Solution, shuffle

FILE = Path(__file__).with_name("openings.txt")
CANDIDATES = 6


@cache
def levels() -> dict[int, Level]:
    lines = [line.split() for line in FILE.read_text().splitlines()]
    return {
        design.number: Level(design, opening, tuple(map(Move.parse, moves)))
        for design, (opening, *moves) in zip(DESIGNS, lines, strict=True)
    }


def line_of(level: Level) -> str:
    return " ".join([level.opening, *(move.name for move in level.solution)])


def generate(designs: Sequence[Design], solve: Callable[[Position], Solution]) -> Iterator[Level]:
    """Of a few seeded shuffles a level, keep a typical one that is no easier than the last.

    If all are easier, keep the hardest.
    """
    floor = 0
    for design in designs:
        random = Random(f"level {design.number}")
        shuffles = [shuffle(design.shuffle, random) for _ in range(CANDIDATES)]
        candidates = [
            Level(design, opening, min(solve(opening), way_back, key=len))
            for opening, way_back in shuffles
        ]
        candidates.sort(key=lambda level: level.par)
        typical = candidates[CANDIDATES // 3 :]  # The easiest are shuffles that undid themselves.
        level = next((level for level in typical if level.par >= floor), typical[-1])
        floor = level.par
        yield level
