"""The six power-ups. All are drawn before the game, and timed on its own clock, which pauses."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random

from trencadis.rules import tiles
from trencadis.rules.board import COLOURS, Position
from trencadis.rules.tiles import Marks

MAX_WILDCARDS = 3
MAX_PENALTIES = 3
"""In one game. With a bounded cost, every level's solution wins whatever is drawn."""
MAX_PENALTY_MOVES = 3
MAX_PENALTY_SECONDS = 6


class PowerUp(StrEnum):
    EXTRA_EXCHANGES = "extra_exchanges"
    INCOGNITUS = "incognitus"
    COLOUR_SWAP = "colour_swap"
    BLOCKS = "blocks"
    WILDCARDS = "wildcards"
    FREEZE = "freeze"


@dataclass(frozen=True, slots=True)
class Draws:
    """What was drawn for one game. Times are milliseconds of its clock; zero means not drawn."""

    extra_exchanges: int = 0
    veil_at: int = 0
    veil_for: int = 0
    freeze_at: int = 0
    freeze_for: int = 0
    swap_every: int = 0
    swaps: str = ""
    """Pairs of colours, such as `YG RB`, swapped one after another and round again."""
    bonus_seconds: int = 0
    bonus_moves: int = 0
    penalty_seconds: int = 0
    penalty_moves: int = 0

    def veil_left(self, elapsed: int) -> int:
        return _left(self.veil_at, self.veil_for, elapsed)

    def freeze_left(self, elapsed: int) -> int:
        return _left(self.freeze_at, self.freeze_for, elapsed)

    def counted(self, elapsed: int) -> int:
        """The part of the time played that comes off the counter."""
        return elapsed - min(max(elapsed - self.freeze_at, 0), self.freeze_for)

    def elapsed_when_counted(self, counted: int) -> int:
        return counted + (self.freeze_for if counted > self.freeze_at else 0)

    def swaps_made(self, elapsed: int) -> list[str]:
        """Enough of the swaps so far to give today's colours. The last is the latest."""
        if not self.swap_every or elapsed < self.swap_every:
            return []
        pairs = self.swaps.split()
        return pairs[: (elapsed // self.swap_every - 1) % len(pairs) + 1]

    def recoloured(self, colours: Position, elapsed: int) -> Position:
        """A swap only repaints, so it cannot change how far the board is from solved."""
        for pair in self.swaps_made(elapsed):
            colours = colours.translate(str.maketrans(pair, pair[::-1]))
        return colours

    def moments(self, elapsed: int) -> list[int]:
        """Times at which a power-up starts or ends, among them the first after `elapsed`."""
        times = [self.veil_at, self.veil_at + self.veil_for]
        times += [self.freeze_at, self.freeze_at + self.freeze_for]
        if self.swap_every:
            times.append((elapsed // self.swap_every + 1) * self.swap_every)
        return times


def _left(start: int, length: int, elapsed: int) -> int:
    return start + length - elapsed if start <= elapsed < start + length else 0


def draw(
    kinds: Collection[PowerUp], colours: Position, marks: Marks, random: Random
) -> tuple[Draws, Marks]:
    draws = Draws()
    if PowerUp.WILDCARDS in kinds:
        marks = _with_wildcards(colours, marks, random)
    if PowerUp.EXTRA_EXCHANGES in kinds:
        draws = replace(draws, extra_exchanges=random.randint(1, 3))
    if PowerUp.INCOGNITUS in kinds:
        loose = tiles.loose_places(colours, marks)
        marks = tiles.marked(marks, random.sample(loose, random.randint(3, 6)), tiles.VEILED)
        draws = replace(draws, veil_at=_ms(random, 6, 20), veil_for=_ms(random, 15, 60))
    if PowerUp.FREEZE in kinds:
        draws = replace(draws, freeze_at=_ms(random, 6, 25), freeze_for=_ms(random, 5, 20))
    if PowerUp.COLOUR_SWAP in kinds:
        pairs = ["".join(random.sample(COLOURS, 2)) for _ in range(8)]
        # There and back again, so that the list can repeat without a jump in the colours.
        draws = replace(draws, swap_every=_ms(random, 12, 30), swaps=" ".join(pairs + pairs[::-1]))
    if PowerUp.BLOCKS in kinds:
        draws = replace(
            draws, bonus_seconds=random.randint(8, 15), bonus_moves=random.randint(4, 8)
        )
        if random.random() < 0.5:
            draws = replace(
                draws,
                penalty_seconds=random.randint(3, MAX_PENALTY_SECONDS),
                penalty_moves=random.randint(1, MAX_PENALTY_MOVES),
            )
    return draws, marks


def _ms(random: Random, shortest: int, longest: int) -> int:
    return random.randint(shortest, longest) * 1000


def _with_wildcards(colours: Position, marks: Marks, random: Random) -> Marks:
    while True:
        places = random.sample(tiles.loose_places(colours, marks), random.randint(1, MAX_WILDCARDS))
        wild = tiles.marked(marks, places, tiles.WILD)
        # They form no block by themselves, so they neither solve the board nor lift a cover.
        if tiles.formed_blocks(colours, wild) == tiles.formed_blocks(colours, marks):
            return wild
