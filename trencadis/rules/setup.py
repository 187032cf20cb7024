"""How a game begins: its opening position, its limits and its draws."""

from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

from trencadis.rules import tiles
from trencadis.rules.board import LEFT, RIGHT, SOLVED, Position, misplaced
from trencadis.rules.power_ups import Draws
from trencadis.rules.shuffle import SHUFFLES, Solution, disguise, shuffle
from trencadis.rules.tiles import Marks

EXCHANGES = 3


class Mode(StrEnum):
    FREE = "free"
    HANDOVER = "handover"
    RANDOM = "random"
    LEVEL = "level"
    DAILY = "daily"
    RACE = "race"
    LESSON = "lesson"
    PAST_DAILY = "past_daily"


@dataclass(frozen=True, slots=True)
class Setup:
    mode: Mode
    colours: Position = SOLVED
    marks: Marks = tiles.UNMARKED
    move_limit: int | None = None
    time_limit: int | None = None
    """Milliseconds."""
    exchanges: int = 0
    draws: Draws = field(default_factory=Draws)
    arms_only: bool = False
    """A lesson's exercise that ends when the two side arms are formed."""

    def is_won_by(self, colours: Position, marks: Marks) -> bool:
        if self.arms_only:
            return {LEFT, RIGHT} <= set(tiles.formed_blocks(colours, marks).values())
        return self.mode is not Mode.FREE and tiles.is_complete(colours, marks)

    @property
    def has_both_limits(self) -> bool:
        return self.move_limit is not None and self.time_limit is not None


@dataclass(frozen=True, slots=True)
class Choice:
    """What the player picks on Random's screen."""

    difficulty: int = 3
    time_attack: bool = False
    limited_moves: bool = False
    incognitus: bool = False


def allowance(colours: Position, hidden: int, par: int = 0) -> int:
    """The moves that a person needs, which grow with the square of the misplaced tiles."""
    return max(round(10 + 0.3 * misplaced(colours) ** 2), 2 * par) + 10 * hidden


def seconds_for(moves: int) -> int:
    return 20 + 3 * moves


def with_covers(colours: Position, hidden: int, random: Random) -> Marks:
    places = random.sample(tiles.loose_places(colours, tiles.UNMARKED), hidden)
    return tiles.marked(tiles.UNMARKED, places, tiles.COVERED)


def random_setup(choice: Choice, random: Random) -> tuple[Setup, Solution]:
    colours, way_back = disguise(*shuffle(SHUFFLES[choice.difficulty - 1], random), random)
    hidden = 2 + (choice.difficulty - 1) // 2 if choice.incognitus else 0
    moves = allowance(colours, hidden)
    setup = Setup(
        Mode.RANDOM,
        colours,
        with_covers(colours, hidden, random),
        move_limit=moves if choice.limited_moves else None,
        time_limit=seconds_for(moves) * 1000 if choice.time_attack else None,
        exchanges=EXCHANGES if choice.limited_moves and choice.time_attack else 0,
    )
    return setup, way_back
