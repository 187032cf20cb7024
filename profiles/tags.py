"""Template tags about a player."""

from django import template
from django.utils import timezone

from accounts.models import User
from trencadis import standings
from trencadis.standings import Campaign

register = template.Library()


@register.simple_tag
def progress_of(player: User) -> dict[str, int]:
    """What a guest would leave behind."""
    return {
        "matches": player.seats.filter(won__isnull=False).count(),
        "stars": Campaign.of(player.pk).totals["stars"],
        "streak": standings.streak(player.pk, timezone.now()),
    }
