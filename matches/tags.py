"""Template filters about a match."""

from django import template

from core import games
from matches import labels
from matches.models import Match
from matches.rules.options import MAIN_GAME, Options

register = template.Library()
register.simple_tag(labels.game_titles, name="games_for_two")


@register.filter
def variant(terms: Match | Options) -> str:
    """`Skirmish · Salvo`: the game, board and mode, but for what goes without saying."""
    title = terms.game != MAIN_GAME and games.title_of(terms.game)
    words = (title, labels.unusual_board(terms.game, terms.board), labels.modes().get(terms.mode))
    return " · ".join(str(each) for each in words if each)
