"""Who ranks where. Equals share a rank, the older first. Guests and the banned are nowhere."""

from collections.abc import Sequence
from datetime import datetime

from django.db.models import QuerySet

from accounts.models import Sanction, User, unlisted
from accounts.ranks import ranked
from trencadis.models import Score


def battleship(at: datetime, *, of_bots: bool = False) -> QuerySet[User]:
    rated = User.objects.filter(standing__isnull=False, is_bot=of_bots)
    listed = rated.exclude(unlisted()).order_by("-standing", "pk")
    return listed.exclude(pk__in=Sanction.objects.bans(at).values("user"))


def battleship_rank(player: User, at: datetime) -> int | None:
    if (
        player.standing is None
        or not player.is_ranked
        or Sanction.objects.bans(at).filter(user=player).exists()
    ):
        return None
    return battleship(at, of_bots=player.is_bot).filter(standing__gt=player.standing).count() + 1


def battleship_ranks(rows: Sequence[User], skipped: int, at: datetime) -> list[tuple[int, User]]:
    first = battleship_rank(rows[0], at) if rows and skipped else 1
    return ranked(rows, lambda player: player.standing, skipped=skipped, first=first or skipped + 1)


def trencadis(at: datetime) -> QuerySet[Score]:
    listed = (
        Score.objects.filter(user__temporary=False, user__is_bot=False)
        .exclude(unlisted("user__"))
        .select_related("user")
        .order_by("-points", "user")
    )
    return listed.exclude(user__in=Sanction.objects.bans(at).values("user"))


def trencadis_rank(score: Score, at: datetime) -> int:
    return trencadis(at).filter(points__gt=score.points).count() + 1


def trencadis_ranks(rows: Sequence[Score], skipped: int, at: datetime) -> list[tuple[int, Score]]:
    first = trencadis_rank(rows[0], at) if rows and skipped else 1
    return ranked(rows, lambda score: score.points, skipped=skipped, first=first)
