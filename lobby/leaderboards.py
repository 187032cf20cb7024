"""Who ranks where. Among equals the older account is first, and a banned player is nowhere."""

from datetime import datetime

from django.db.models import QuerySet

from accounts.models import Sanction, User
from trencadis.models import Score


def battleship(at: datetime) -> QuerySet[User]:
    ranked = User.objects.filter(standing__isnull=False).order_by("-standing", "pk")
    return ranked.exclude(pk__in=Sanction.objects.bans(at).values("user"))


def battleship_rank(player: User, at: datetime) -> int | None:
    if player.standing is None or Sanction.objects.bans(at).filter(user=player).exists():
        return None
    higher = battleship(at).filter(standing__gt=player.standing)
    older = battleship(at).filter(standing=player.standing, pk__lt=player.pk)
    return higher.count() + older.count() + 1


def trencadis(at: datetime) -> QuerySet[Score]:
    ranked = Score.objects.select_related("user").order_by("-points", "user")
    return ranked.exclude(user__in=Sanction.objects.bans(at).values("user"))


def trencadis_rank(score: Score, at: datetime) -> int:
    higher = trencadis(at).filter(points__gt=score.points)
    older = trencadis(at).filter(points=score.points, user__lt=score.user_id)
    return higher.count() + older.count() + 1
