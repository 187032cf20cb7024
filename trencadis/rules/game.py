"""One game at one moment, and its clock. `now` is milliseconds of play time."""

from dataclasses import dataclass, replace
from enum import StrEnum

from trencadis.rules import tiles
from trencadis.rules.board import Position
from trencadis.rules.setup import Mode, Setup
from trencadis.rules.tiles import Marks

EXCHANGE_MOVES = 10
EXCHANGE_MS = 10_000
NEWS_MS = 3_000
"""How long something that happens in an instant stays among the effects."""


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Game:
    setup: Setup
    colours: Position
    """The true colours, as they were before any colour swap."""
    marks: Marks
    moves_left: int | None
    time_budget: int | None
    """The time limit, after exchanges, bonuses and penalties."""
    exchanges_left: int
    status: Status = Status.PLAYING
    moves: int = 0
    shown: bool = False
    banked: int = 0
    """The time played before the clock last started."""
    running_since: int | None = None
    hinted: bool = False
    bonuses_paid: str = ""
    """The colours whose block has earned its bonus."""
    penalties: int = 0
    award_at: int | None = None
    """When a block last gave or took `award_moves` and `award_seconds`."""
    award_moves: int = 0
    award_seconds: int = 0

    @classmethod
    def opening(cls, setup: Setup) -> "Game":
        exchanges = setup.exchanges + setup.draws.extra_exchanges
        return cls(setup, setup.colours, setup.marks, setup.move_limit, setup.time_limit, exchanges)

    @property
    def is_over(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def can_pause(self) -> bool:
        return self.setup.mode not in (Mode.DAILY, Mode.RACE)

    @property
    def paused(self) -> bool:
        return self.running_since is None and not self.is_over

    def elapsed(self, now: int) -> int:
        if self.running_since is None:
            return self.banked
        return self.banked + max(now - self.running_since, 0)

    def time_left(self, now: int) -> int | None:
        if self.time_budget is None:
            return None
        return max(self.time_budget - self.setup.draws.counted(self.elapsed(now)), 0)

    @property
    def expires_at(self) -> int | None:
        """When the running clock loses the game. With no moves left, that is its last exchange."""
        if self.time_budget is None or self.running_since is None:
            return None
        spendable = self.time_budget - (EXCHANGE_MS if self.moves_left == 0 else 0)
        return self.running_since + self.setup.draws.elapsed_when_counted(spendable) - self.banked

    def is_hidden(self, place: int, now: int) -> bool:
        if self.marks[place] == tiles.VEILED:
            veiled = self.setup.draws.veil_left(self.elapsed(now)) > 0
            return veiled and self.status is not Status.WON
        return self.marks[place] == tiles.COVERED

    def has_hidden_tiles(self, now: int) -> bool:
        return any(self.is_hidden(place, now) for place in range(len(self.marks)))

    def next_change_in(self, now: int) -> int | None:
        """How soon a power-up starts or ends, or the time runs out."""
        if self.running_since is None:
            return None
        elapsed = self.elapsed(now)
        waits = [at - elapsed for at in self.setup.draws.moments(elapsed) if at > elapsed]
        if self.expires_at is not None:
            waits.append(max(self.expires_at - now, 0))
        return min(waits, default=None)

    def running(self, now: int) -> "Game":
        return replace(self, shown=True, running_since=now) if self.paused else self

    def stopped(self, now: int, status: Status = Status.PLAYING) -> "Game":
        return replace(self, status=status, banked=self.elapsed(now), running_since=None)
