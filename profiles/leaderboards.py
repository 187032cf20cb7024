"""Who ranks where. Equals share a rank, the older first. Guests and the banned are nowhere."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet

from accounts.access import is_ranked, unranked
from accounts.models import Sanction, User
from core.ranks import ranked
from trencadis.models import Score


def battleship(at: datetime, *, of_bots: bool = False) -> QuerySet[User]:
    rated = User.objects.filter(standing__isnull=False, is_bot=of_bots)
    listed = rated.exclude(unranked()).order_by("-standing", "pk")
    return listed.exclude(pk__in=Sanction.objects.bans(at).values("user"))


def battleship_rank(player: User, at: datetime) -> int | None:
    if (
        player.standing is None
        or not is_ranked(player)
        or Sanction.objects.bans(at).filter(user=player).exists()
    ):
        return None
    if player.is_bot:
        return battleship(at, of_bots=True).filter(standing__gt=player.standing).count() + 1
    above = User.objects.filter(standing__gt=player.standing)
    return _rank_below(above, Q(is_bot=True) | unranked(), at)


def battleship_ranks(rows: Sequence[User], skipped: int, at: datetime) -> list[tuple[int, User]]:
    first = battleship_rank(rows[0], at) if rows and skipped else 1
    return ranked(rows, lambda player: player.standing, skipped=skipped, first=first or skipped + 1)


def trencadis(at: datetime) -> QuerySet[Score]:
    listed = (
        Score.objects.exclude(_unranked_scores()).select_related("user").order_by("-points", "user")
    )
    return listed.exclude(user__in=Sanction.objects.bans(at).values("user"))


def trencadis_rank(score: Score, at: datetime) -> int:
    return _rank_below(Score.objects.filter(points__gt=score.points), _unranked_scores(), at)


def trencadis_ranks(rows: Sequence[Score], skipped: int, at: datetime) -> list[tuple[int, Score]]:
    first = trencadis_rank(rows[0], at) if rows and skipped else 1
    return ranked(rows, lambda score: score.points, skipped=skipped, first=first)


def _unranked_scores() -> Q:
    return Q(user__is_bot=True) | unranked("user__")


def _rank_below(above: QuerySet[Any], left_out: Q, at: datetime) -> int:
    """Counting all and taking away the few needs only indexes. The rows' key is their user."""
    banned = above.filter(pk__in=Sanction.objects.bans(at).values("user"))
    not_ranked = above.filter(left_out).values("pk").union(banned.values("pk"))
    return above.count() - not_ranked.count() + 1
