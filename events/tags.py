"""Template filters about an event."""

from django import template

from core import games
from events.formats import format_of
from events.models import Event
from matches.labels import unusual_board

register = template.Library()
register.filter("format", format_of)


@register.filter
def game_title(event: Event) -> str:
    """With its board, if that is not the usual one."""
    label = format_of(event).game_of(event)
    title, board = games.title_of(label), unusual_board(label, event.board)
    return f"{title} ({board})" if board else title
