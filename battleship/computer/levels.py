"""How well the computer plays."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


SKILLS = {Level.EASY: 34, Level.NORMAL: 71, Level.HARD: 97}
"""What the analysis makes of each, on the standard board. `benchmarks.analysis` checks them."""
