"""Template tags for the lobby's lists."""

from django import template

from accounts.models import User
from matches.models import Match

register = template.Library()


@register.simple_tag(takes_context=True)
def door_of(context: template.Context, match: Match, host: User) -> str:
    """Whether the viewer can join an open match, or why not."""
    viewer: User | None = context.get("viewer")
    if viewer is None:
        return "open" if match.casual else "account"
    if viewer == host:
        return "own"
    if host.pk in context["kept_from"]:
        return "blocked"
    if viewer.temporary and not match.casual:
        return "account"
    return "open" if match.min_points <= viewer.points <= match.max_points else "range"
