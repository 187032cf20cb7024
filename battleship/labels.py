"""The words for the rules' values."""

from django.utils.translation import gettext_lazy as _

from battleship.computer.levels import Level
from battleship.rules.battle import Ending, Status
from battleship.rules.board import Board
from battleship.rules.options import Mode

MODES = {
    Mode.CLASSIC.value: _("Classic"),
    Mode.ALTERNATIVE.value: _("Alternative"),
    Mode.SALVO.value: _("Salvo"),
}
BOARDS = {Board.STANDARD.value: _("Standard"), Board.SKIRMISH.value: _("Skirmish")}

LEVELS = {
    Level.EASY.value: _("Easy"),
    Level.NORMAL.value: _("Normal"),
    Level.HARD.value: _("Hard"),
}

STATUSES = {
    Status.WAITING.value: _("waiting"),
    Status.PLACING.value: _("placing"),
    Status.PLAYING.value: _("playing"),
    Status.OVER.value: _("over"),
}

ENDINGS = {
    Ending.SUNK.value: _("fleet sunk"),
    Ending.WITHDRAWAL.value: _("withdrawal"),
    Ending.LEFT.value: _("player left"),
    Ending.IDLE.value: _("three turns missed"),
    Ending.ABANDONED.value: _("abandoned"),
    Ending.CANCELLED.value: _("cancelled"),
    Ending.TIME.value: _("decided on hits"),
    Ending.TIMEOUT.value: _("out of time"),
}
