"""What a tile can carry besides its colour. A mark travels with its tile."""

from trencadis.rules.board import BLOCKS, COLOURS, PLACES, Position, is_solved
from trencadis.rules.refusals import AlreadySolved, BrokenLink

Marks = str
"""One sign for each of the 45 places."""

PLAIN = "."
WILD = "*"
COVERED = "?"
"""Hidden until its block is formed."""
VEILED = "~"
"""Hidden while Temporary Incognitus lasts."""

UNMARKED: Marks = PLAIN * len(PLACES)


def marked(marks: Marks, places: list[int], sign: str) -> Marks:
    return "".join(sign if place in places else old for place, old in enumerate(marks))


def with_wildcards(colours: Position, marks: Marks) -> Position:
    return "".join(
        WILD if mark == WILD else colour for colour, mark in zip(colours, marks, strict=True)
    )


def formed_blocks(colours: Position, marks: Marks) -> dict[str, tuple[int, ...]]:
    """The places of each block that is of one colour, by that colour. Wildcards match any."""
    formed = {}
    for block in BLOCKS:
        found = {colours[place] for place in block if marks[place] != WILD}
        if len(found) == 1:
            formed[found.pop()] = block
    return formed


def is_complete(colours: Position, marks: Marks) -> bool:
    return len(formed_blocks(colours, marks)) == len(BLOCKS)


def loose_places(colours: Position, marks: Marks) -> list[int]:
    """The unmarked tiles outside formed blocks, which are those that can take a mark."""
    settled = {place for block in formed_blocks(colours, marks).values() for place in block}
    return [place for place, sign in enumerate(marks) if sign == PLAIN and place not in settled]


def uncovered(colours: Position, marks: Marks) -> Marks:
    """The marks once the covers have come off the tiles of formed blocks."""
    blocks = formed_blocks(colours, marks).values()
    freed = [place for block in blocks for place in block if marks[place] == COVERED]
    return marked(marks, freed, PLAIN) if freed else marks


def puzzle_from(letters: str) -> Position:
    """A position as a Hand over link spells it."""
    position = letters.strip().upper()
    if sorted(position) != sorted(COLOURS * 9):
        raise BrokenLink
    if is_solved(position):
        raise AlreadySolved
    return position
