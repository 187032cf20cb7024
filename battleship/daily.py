"""The day's five positions of Find the best shot: their score, ranking and line to share."""

from collections.abc import Sequence
from datetime import date, datetime
from itertools import pairwise

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from accounts.access import is_ranked, unranked_tries
from battleship.models import POSITIONS_A_DAY, Exercise
from core.ranks import ranked
from core.today import DailyPuzzle

RIGHT = 100
MOST = RIGHT * POSITIONS_A_DAY


def _finishing() -> QuerySet[Exercise]:
    """Each has its day's score."""
    return Exercise.objects.filter(number=POSITIONS_A_DAY, score__isnull=False)


PUZZLE = DailyPuzzle(
    _("Five best shots"), "daily_shots", "target", lambda user_id: _finishing().filter(user=user_id)
)


def points_for(chance: int, best_chance: int, *, is_right: bool) -> int:
    return RIGHT if is_right else RIGHT * chance // best_chance


def answered(user_id: int | None, day: date) -> list[Exercise]:
    own = Exercise.objects.filter(user=user_id or 0, day=day, score__isnull=False)
    return list(own.only("user", "day", "number", "score").order_by("number"))


def marks_of(answers: Sequence[Exercise]) -> list[str]:
    """One for each position: `right`, `near` or `wide`, or nothing before its answer."""
    gains = (b - a for a, b in pairwise([0, *(each.score or 0 for each in answers)]))
    marks = [
        "right" if gain == RIGHT else "near" if 2 * gain >= RIGHT else "wide" for gain in gains
    ]
    return marks + [""] * (POSITIONS_A_DAY - len(marks))


def line_to_share(answers: Sequence[Exercise], streak: int, link: str) -> str:
    squares = "".join({"right": "🟩", "near": "🟨", "wide": "🟥"}[m] for m in marks_of(answers))
    last = answers[-1]
    return f"🎯 {PUZZLE.title} {last.day}: {squares} {last.score}/{MOST} 🔥{streak} {link}"


def best(day: date, count: int, at: datetime) -> list[tuple[int, Exercise]]:
    rows = _ranking(day, at).select_related("user").defer("sea", "sunk", "heat")
    return ranked(rows.order_by("-score", "pk")[:count], lambda each: each.score)


def rank_of(last: Exercise, at: datetime) -> int | None:
    if not (last.day and is_ranked(last.user)):
        return None
    return _ranking(last.day, at).filter(score__gt=last.score).count() + 1


def _ranking(day: date, at: datetime) -> QuerySet[Exercise]:
    return _finishing().filter(day=day).exclude(unranked_tries(at))
