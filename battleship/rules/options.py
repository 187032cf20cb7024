"""What is chosen when a match is opened."""

from dataclasses import dataclass
from enum import StrEnum

MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 300


class Mode(StrEnum):
    CLASSIC = "classic"
    ALTERNATIVE = "alternative"


class Origin(StrEnum):
    FORM = "form"
    PAIRING = "pairing"
    REMATCH = "rematch"
    COMPUTER = "computer"


@dataclass(frozen=True, slots=True)
class Options:
    mode: Mode = Mode.CLASSIC
    turn_seconds: int = 30
    min_points: int = 0
    max_points: int = 4000
    casual: bool = False
    private: bool = False
    origin: Origin = Origin.FORM

    @property
    def has_real_host(self) -> bool:
        """Whether somebody presses Start. Otherwise the second fleet starts the match."""
        return self.origin is Origin.FORM

    def admits(self, points: int) -> bool:
        return self.min_points <= points <= self.max_points
