from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BattleshipConfig(AppConfig):
    name = "battleship"
    verbose_name = _("Battleship")
