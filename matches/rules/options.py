"""What is chosen when a match is opened."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from matches.rules.pace import AGAINST_A_CAPTAIN, BY_INVITATION, IN_AN_EVENT, LIVE, SLOW, Pace

MIN_TURN_SECONDS = 5
MAX_TURN_SECONDS = 300
DAY_SECONDS = 24 * 60 * 60
MAX_TURN_DAYS = 7
MAIN_GAME = "battleship"
"""What a route that names no game means, and the one whose matches move points."""


class Origin(StrEnum):
    FORM = "form"
    PAIRING = "pairing"
    REMATCH = "rematch"
    COMPUTER = "computer"
    FRIEND = "friend"
    EVENT = "event"
    CHALLENGE = "challenge"


@dataclass(frozen=True, slots=True)
class Options:
    mode: str = "classic"
    """Like `board`, one of the game's own words, or empty if it offers no choice."""
    turn_seconds: int = 30
    min_points: int = 0
    max_points: int = 4000
    casual: bool = False
    private: bool = False
    origin: Origin = Origin.FORM
    board: str = "standard"
    no_pause: bool = False
    """The computer moves at once, as a program needs no time to follow it."""
    is_target_practice: bool = False
    """The computer never moves, so a program can count the moves that it needs."""
    captain: int = 0
    """Which of the game's characters the computer plays, from 1."""
    game: str = MAIN_GAME

    @property
    def is_slow(self) -> bool:
        return self.turn_seconds >= DAY_SECONDS

    @property
    def turn_days(self) -> int:
        return self.turn_seconds // DAY_SECONDS

    @property
    def is_in_event(self) -> bool:
        return self.origin is Origin.EVENT

    @property
    def pace(self) -> Pace:
        return _pace(self.turn_seconds, self.origin, self.private, self.captain)

    def admits(self, points: int) -> bool:
        return self.min_points <= points <= self.max_points


@cache
def _pace(turn_seconds: int, origin: Origin, private: bool, captain: int) -> Pace:
    turn_ms = turn_seconds * 1000
    if turn_seconds >= DAY_SECONDS:
        return replace(SLOW, turn_ms=turn_ms, placing_ms=turn_ms)
    if captain:
        return AGAINST_A_CAPTAIN
    usual = IN_AN_EVENT if origin is Origin.EVENT else BY_INVITATION if private else LIVE
    return replace(usual, turn_ms=turn_ms)
