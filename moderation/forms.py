from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts import names
from events.models import MAX_NAME_LENGTH
from moderation.models import Report
from sockets.fields import TitleField

MAX_REASON = 500


class ReportForm(forms.Form):
    message = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    player = forms.CharField(required=False)
    event = forms.CharField(required=False, max_length=16)
    reason = forms.ChoiceField(label=_("Reason"), choices=Report.Reason)
    note = forms.CharField(label=_("Anything to add?"), required=False, max_length=MAX_REASON)


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason"), max_length=MAX_REASON, widget=forms.Textarea({"rows": 2})
    )


class SanctionForm(ReasonForm):
    hours = forms.TypedChoiceField(
        label=_("For how long"),
        coerce=int,
        initial=24,
        choices={
            1: _("An hour"),
            24: _("A day"),
            24 * 7: _("A week"),
            24 * 30: _("A month"),
            0: _("For good"),
        },
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].help_text = _("The player sees this.")

    @property
    def lasts(self) -> timedelta | None:
        return timedelta(hours=self.cleaned_data["hours"]) or None


class VerdictForm(SanctionForm):
    verdict = forms.ChoiceField(
        choices={
            "close": _("Close without a sanction"),
            "warning": _("Warn"),
            "mute": _("Mute"),
            "ban": _("Ban"),
        }
    )
    hide = forms.BooleanField(label=_("Hide the reported message"), required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["reason"].required = self.data.get("verdict") != "close"


class RenameForm(ReasonForm):
    name = forms.CharField(label=_("New name"))
    field_order = ["name"]

    def clean_name(self) -> str:
        name = names.tidy(self.cleaned_data["name"])
        names.validate_name(name)
        return name


class RetitleForm(ReasonForm):
    name = TitleField(label=_("New name"), max_length=MAX_NAME_LENGTH)
    field_order = ["name"]


class ClassListForm(forms.Form):
    school_class = TitleField(label=_("Class"), help_text=_("Such as 6B."), max_length=40)
    names = forms.CharField(
        label=_("The list"),
        help_text=_("One pupil a line, pasted from a document or a spreadsheet. Up to 500."),
        strip=False,
        widget=forms.Textarea({"rows": 12}),
    )
    swapped = forms.BooleanField(label=_("Swap first names and surnames"), required=False)


class PasswordForm(ReasonForm):
    password = forms.CharField(
        label=_("New password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    field_order = ["password"]
