from collections.abc import Mapping
from typing import Any, Self

from django import forms
from django.utils.translation import gettext_lazy as _

from battleship import labels
from battleship.rules.board import Board
from battleship.rules.options import (
    DAY_SECONDS,
    MAX_TURN_DAYS,
    MAX_TURN_SECONDS,
    MIN_TURN_SECONDS,
    Mode,
    Options,
)
from core.fields import WordField

DEFAULTS = Options()


class BoardForm(forms.Form):
    board = WordField(label=_("Board"), choices=labels.BOARDS, initial="standard", required=False)

    def chosen_board(self) -> Board:
        return Board(self.cleaned_data["board"] or DEFAULTS.board)


class TermsForm(BoardForm):
    """`turn_days` makes a slow match, which needs no seconds and is a salvo unless it says not."""

    mode = WordField(label=_("Mode"), choices=labels.MODES, initial=DEFAULTS.mode.value)
    turn_seconds = forms.IntegerField(
        label=_("Seconds a turn"),
        help_text=_("From 5 to 300. When the time runs out, the turn passes."),
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        initial=DEFAULTS.turn_seconds,
    )
    turn_days = forms.IntegerField(
        label=_("Or days a turn"),
        help_text=_("From 1 to 7, for a slow match. Whoever runs out of time loses."),
        min_value=1,
        max_value=MAX_TURN_DAYS,
        required=False,
    )
    casual = forms.BooleanField(label=_("Casual"), help_text=_("No points move."), required=False)
    private = forms.BooleanField(
        label=_("Private"), help_text=_("Nobody else can watch it."), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if str(self.data.get("turn_days") or "").strip():
            self.fields["mode"].required = False
            self.fields["turn_seconds"].disabled = True

    @classmethod
    def like(cls, terms: Mapping[str, Any]) -> Self:
        """Unsent, and filled in from a link."""
        return cls(initial={name: terms[name] for name in cls.base_fields if name in terms})

    def options(self) -> Options:
        fields: dict[str, Any] = {**self.cleaned_data, "board": self.chosen_board()}
        if days := fields.pop("turn_days"):
            fields["turn_seconds"] = days * DAY_SECONDS
        return Options(**{**fields, "mode": Mode(fields["mode"] or Mode.SALVO)})


class MatchForm(TermsForm):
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
    private = forms.BooleanField(
        label=_("Private"), help_text=_("Not listed: you send the link."), required=False
    )

    def clean(self) -> None:
        low, high = self.cleaned_data.get("min_points"), self.cleaned_data.get("max_points")
        if low is not None and high is not None and low > high:
            self.add_error("min_points", _("The minimum points cannot be above the maximum."))


class GameForm(BoardForm):
    mode = WordField(label=_("Mode"), choices=labels.MODES, initial="classic", required=False)

    def chosen_mode(self) -> Mode:
        return Mode(self.cleaned_data["mode"] or DEFAULTS.mode)


class ComputerForm(GameForm):
    level = WordField(label=_("Level"), choices=labels.LEVELS, initial="normal")
