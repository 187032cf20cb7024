"""Template tags about a player."""

from django import template
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from accounts.models import User
from profiles.emblem import SIDE, shards_of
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


@register.simple_tag
def emblem(player: User) -> str:
    shards = format_html_join("", '<path class="{}" d="{}"/>', shards_of(player.pk))
    svg = '<svg class="emblem" viewBox="0 0 {0} {0}" aria-hidden="true">{1}</svg>'
    return format_html(svg, SIDE, shards)
