import re
import unicodedata
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Chat
from core.fields import TitleField, WordField
from events import names, pins
from events.actions.organising import Terms
from events.formats import format_labels, formats
from events.models import MAX_NAME_LENGTH
from matches import labels
from matches.forms import GameForm
from matches.rules.options import MAX_TURN_SECONDS, MIN_TURN_SECONDS

DEFAULTS = Terms("")
FURTHEST_START = timedelta(days=90)


class EventForm(GameForm):
    name = TitleField(label=_("Name"), max_length=MAX_NAME_LENGTH)
    kind = WordField(label=_("Kind"), choices=format_labels, initial=DEFAULTS.kind)
    minutes = forms.IntegerField(
        label=_("Minutes"),
        help_text=_("Of the whole arena, or at most of each round."),
        min_value=1,
        max_value=180,
        initial=DEFAULTS.minutes,
        required=False,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=15, initial=DEFAULTS.rounds, required=False
    )
    board = WordField(
        label=_("Board"), choices=labels.boards, initial=DEFAULTS.board, required=False
    )
    mode = WordField(label=_("Mode"), choices=labels.modes, initial=DEFAULTS.mode, required=False)
    turn_seconds = forms.IntegerField(
        label=_("Seconds a turn"),
        min_value=MIN_TURN_SECONDS,
        max_value=MAX_TURN_SECONDS,
        initial=DEFAULTS.turn_seconds,
        required=False,
    )
    difficulty = forms.IntegerField(
        label=_("Difficulty"),
        help_text=_("From 1 to 10. Beginners can solve 1 and 2."),
        min_value=1,
        max_value=10,
        initial=DEFAULTS.difficulty,
        required=False,
    )
    chat = WordField(label=_("Chat"), choices=Chat.choices, initial=DEFAULTS.chat, required=False)
    zone = forms.CharField(widget=forms.HiddenInput, required=False, max_length=64)
    starts_at = forms.DateTimeField(
        label=_("Starts by itself at"),
        help_text=_("In your own time. Leave it empty to start it yourself."),
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        required=False,
    )
    private = forms.BooleanField(
        label=pgettext_lazy("an event", "Private"),
        help_text=_("In no list and on no profile: only its PIN or link leads to it."),
        initial=True,
        required=False,
    )
    rated = forms.BooleanField(
        label=_("Rated"),
        help_text=_("Points move between accounts, on the standard board."),
        required=False,
    )
    bots = forms.BooleanField(
        label=_("For bots"),
        help_text=_("Only players' programs can join it, and no person."),
        required=False,
    )

    def full_clean(self) -> None:
        """A time with no offset of its own is in the `zone` that the page names, or else in UTC."""
        try:
            zone = ZoneInfo(self.data.get("zone", "").strip() or "UTC")
        except (ZoneInfoNotFoundError, ValueError, OSError):
            zone = None
        with timezone.override(zone or UTC):
            super().full_clean()
        if self.is_bound and zone is None and self.cleaned_data.get("starts_at"):
            self.add_error("starts_at", _("Your time zone is not known here. Start it yourself."))

    def clean_starts_at(self) -> datetime | None:
        at: datetime | None = self.cleaned_data["starts_at"]
        if at and not -timedelta(minutes=1) <= at - timezone.now() <= FURTHEST_START:
            raise forms.ValidationError(_("Choose a time within the next 90 days."))
        return at

    def terms(self) -> Terms:
        given = {k: v for k, v in self.cleaned_data.items() if v not in (None, "") and k != "zone"}
        usual = formats()[given["kind"]].usual_length(given.get("board", DEFAULTS.board))
        return Terms(**usual | given)


class AgainForm(forms.Form):
    kind = WordField(label=_("Kind"), choices=format_labels, required=False)


class PinForm(forms.Form):
    pin = forms.CharField(
        label=_("An event's PIN"),
        max_length=32,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "autofocus": True}),
    )

    def clean_pin(self) -> str:
        pin = re.sub(r"[\s.,·–-]", "", unicodedata.normalize("NFKC", self.cleaned_data["pin"]))
        if not re.fullmatch(f"[0-9]{{{pins.DIGITS}}}", pin):
            raise forms.ValidationError(_("A PIN has six digits."))
        return pin


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        required=False,
        max_length=100,
        widget=forms.TextInput({"autocomplete": "off", "required": True, "maxlength": 30}),
    )

    def clean_name(self) -> str:
        return names.cleaned(self.cleaned_data["name"]) if self.cleaned_data["name"] else ""


class RenameForm(forms.Form):
    name = forms.CharField(label=_("New name"), max_length=100)

    def clean_name(self) -> str:
        return names.cleaned(self.cleaned_data["name"])
