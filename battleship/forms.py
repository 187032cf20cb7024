from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from battleship import labels
from battleship.rules.board import Board
from battleship.rules.options import MAX_TURN_SECONDS, MIN_TURN_SECONDS, Mode, Options
from sockets.fields import WordField

DEFAULTS = Options()


class BoardForm(forms.Form):
    board = WordField(label=_("Board"), choices=labels.BOARDS, initial="standard", required=False)

    def chosen_board(self) -> Board:
        return Board(self.cleaned_data["board"] or DEFAULTS.board)


class MatchForm(BoardForm):
    mode = WordField(label=_("Mode"), choices=labels.MODES, initial=DEFAULTS.mode.value)
    turn_seconds = forms.IntegerField(
        label=_("Seconds a turn"),
        help_text=_("From 5 to 300. When the time runs out, the turn passes."),
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        initial=DEFAULTS.turn_seconds,
    )
    min_points = forms.IntegerField(
        label=_("Minimum points"),
        min_value=DEFAULTS.min_points,
        max_value=DEFAULTS.max_points,
        initial=DEFAULTS.min_points,
    )
    max_points = forms.IntegerField(
        label=_("Maximum points"),
        min_value=DEFAULTS.min_points,
        max_value=DEFAULTS.max_points,
        initial=DEFAULTS.max_points,
    )
    casual = forms.BooleanField(label=_("Casual"), help_text=_("No points move."), required=False)
    private = forms.BooleanField(
        label=_("Private"), help_text=_("Not listed: you send the link."), required=False
    )

    def clean(self) -> None:
        low, high = self.cleaned_data.get("min_points"), self.cleaned_data.get("max_points")
        if low is not None and high is not None and low > high:
            self.add_error("min_points", _("The minimum points cannot be above the maximum."))

    def options(self) -> Options:
        fields: dict[str, Any] = {**self.cleaned_data, "board": self.chosen_board()}
        return Options(**{**fields, "mode": Mode(fields["mode"])})


class GameForm(BoardForm):
    mode = WordField(label=_("Mode"), choices=labels.MODES, initial="classic", required=False)

    def chosen_mode(self) -> Mode:
        return Mode(self.cleaned_data["mode"] or DEFAULTS.mode)


class ComputerForm(GameForm):
    level = WordField(label=_("Level"), choices=labels.LEVELS, initial="normal")
