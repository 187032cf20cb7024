"""Who ranks where. Equals share a rank, the older first. Guests and the banned are nowhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from django.db.models import Model, Q, QuerySet

from accounts.access import is_ranked, unranked
from accounts.models import Sanction, User
from core.ranks import ranked

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Ranking(Generic[M]):
    among: QuerySet[M]
    """Rows whose key is their user."""
    by: str
    left_out: Q
    at: datetime

    @property
    def rows(self) -> QuerySet[M]:
        listed = self.among.exclude(self.left_out).exclude(pk__in=self._banned())
        return listed.order_by(f"-{self.by}", "pk")

    def rank_of(self, row: M) -> int:
        """Counting all and taking away the few needs only indexes."""
        above = self.among.filter(**{f"{self.by}__gt": getattr(row, self.by)})
        banned = above.filter(pk__in=self._banned()).values("pk")
        return above.count() - above.filter(self.left_out).values("pk").union(banned).count() + 1

    def with_ranks(self, rows: Sequence[M], skipped: int = 0) -> list[tuple[int, M]]:
        first = self.rank_of(rows[0]) if rows and skipped else 1
        return ranked(rows, lambda row: getattr(row, self.by), skipped=skipped, first=first)

    def best(self, count: int) -> list[tuple[int, M]]:
        return self.with_ranks(list(self.rows[:count]))

    def _banned(self) -> QuerySet[Any, Any]:
        return Sanction.objects.bans(self.at).values("user")


def by_points(at: datetime, *, of_bots: bool = False) -> Ranking[User]:
    rated = User.objects.filter(standing__isnull=False)
    if of_bots:
        return Ranking(rated.filter(is_bot=True), "standing", unranked(), at)
    return Ranking(rated, "standing", Q(is_bot=True) | unranked(), at)


def rank_by_points(player: User, at: datetime) -> int | None:
    if player.standing is None or not is_ranked(player):
        return None
    if Sanction.objects.bans(at).filter(user=player).exists():
        return None
    return by_points(at, of_bots=player.is_bot).rank_of(player)
