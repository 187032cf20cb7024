from django.utils.translation import gettext_lazy as _

from matches.games import GameForTwo


class FourInARow(GameForTwo):
    name = "four_in_a_row"
    verbose_name = _("Four in a row")

    rules = "four_in_a_row.rules.Grid"
    commands = "four_in_a_row.commands.COMMANDS"
