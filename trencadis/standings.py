"""Where a player stands: in the levels, and in the daily puzzle."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.access import is_ranked, unranked_tries
from core.compiled import compiled
from core.ranks import ranked
from core.today import DailyPuzzle
from trencadis import labels
from trencadis.levels.table import DESIGNS
from trencadis.models import Progress, Puzzle
from trencadis.rules.level import GROUP_SIZE, HELP_LASTS, last_open_level
from trencadis.rules.setup import Mode


@dataclass(frozen=True)
class Campaign:
    """A player's way through the fifty levels."""

    rows: list[Progress]
    """One for each level, played or not."""

    @classmethod
    def of(cls, user_id: int | None) -> "Campaign":
        stored = {row.level: row for row in _progress(user_id or 0)}
        return cls([stored.get(d.number) or Progress(level=d.number) for d in DESIGNS])

    @property
    def last_open(self) -> int:
        return last_open_level({row.level for row in self.rows if row.won})

    @property
    def next_to_win(self) -> int | None:
        return next((row.level for row in self.rows if not row.won), None)

    @property
    def groups(self) -> list[list[Progress]]:
        return [self.rows[at : at + GROUP_SIZE] for at in range(0, len(self.rows), GROUP_SIZE)]

    @property
    def totals(self) -> dict[str, int]:
        names = ("stars", "won", "played", "points")
        totals = {name: sum(getattr(row, name) for row in self.rows) for name in names}
        return {**totals, "levels": sum(row.won > 0 for row in self.rows)}

    def level_after(self, level: int) -> int | None:
        """What "Next level" leads to once `level` is won."""
        won = {row.level for row in self.rows if row.won} | {level}
        if level < last_open_level(won):
            return level + 1
        return next((row.level for row in self.rows if row.level not in won), None)

    def help_lasts_until(self, level: int, at: datetime) -> datetime | None:
        helped_at = self.rows[level - 1].helped_at
        return helped_at + HELP_LASTS if helped_at and at < helped_at + HELP_LASTS else None

    def ideas_new_in(self, level: int) -> list[str]:
        """Levels can be played in any order, so what is new depends on the player."""
        played = [DESIGNS[row.level - 1] for row in self.rows if row.played]
        known = {idea for design in played for idea in labels.ideas_of(design)}
        return [idea for idea in labels.ideas_of(DESIGNS[level - 1]) if idea not in known]


@compiled
def _progress(user_id: int) -> QuerySet[Progress]:
    return Progress.objects.filter(user=user_id)


def today(at: datetime) -> date:
    return timezone.localdate(at)


def daily_ranking(day: date, at: datetime) -> QuerySet[Puzzle]:
    return Puzzle.objects.ranking(day).filter(user__is_bot=False).exclude(unranked_tries(at))


def daily_best(count: int, at: datetime) -> list[tuple[int, Puzzle]]:
    """Today's best attempts and their ranks. Time counts as it is shown, in whole seconds."""
    best = _with_players(today(at), at)[:count]
    return ranked(best, lambda attempt: (attempt.moves, attempt.played_ms // 1000))


@compiled
def _with_players(day: date, at: datetime) -> QuerySet[Puzzle]:
    return daily_ranking(day, at).select_related("user")


def daily_rank(attempt: Puzzle, at: datetime) -> int | None:
    if (
        not (attempt.day and attempt.ranked and attempt.status == "won")
        or not is_ranked(attempt.user)
        or attempt.user.is_bot
    ):
        return None
    quicker = Q(moves=attempt.moves, played_ms__lt=attempt.played_ms // 1000 * 1000)
    ahead = Q(moves__lt=attempt.moves) | quicker
    return daily_ranking(attempt.day, at).filter(ahead).count() + 1


DAILY = DailyPuzzle(
    _("The mosaic"),
    "trencadis_daily",
    "tiles",
    lambda user_id: Puzzle.objects.filter(user=user_id, mode=Mode.DAILY, status="won"),
)
