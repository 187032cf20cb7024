from datetime import timedelta
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.mfa.utils import is_mfa_enabled
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import second_factor
from accounts.forms import ConfirmPasswordForm, NameField
from accounts.models import Sanction, User
from accounts.views import posted
from core.fields import TitleField
from events.models import MAX_NAME_LENGTH
from moderation.models import Report

MAX_REASON = 500


class ReportForm(forms.Form):
    message = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    player = forms.CharField(required=False)
    event = forms.CharField(required=False, max_length=16)
    group = forms.CharField(required=False, max_length=16)
    reason = forms.ChoiceField(label=_("Reason"), choices=Report.Reason)
    note = forms.CharField(label=_("Anything to add?"), required=False, max_length=MAX_REASON)


class ProofForm(ConfirmPasswordForm):
    """All that a login asks for, and counted against the same limits, but it logs nobody in."""

    def __init__(self, user: User, request: HttpRequest) -> None:
        super().__init__(user, posted(request))
        self._request = request
        self._second_step = second_factor.ReauthenticateForm(self.data, user=user)
        if is_mfa_enabled(user):
            self.fields["code"] = self._second_step.fields["code"]

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        login = {"username": self.user.username, "password": password}
        if get_adapter().authenticate(self._request, **login) != self.user:
            raise get_adapter().validation_error("incorrect_password")
        return password

    def clean_code(self) -> str:
        """Only after the right password, since trying a code spends it."""
        is_them = not self.has_error("password") and not self.awaits_provider
        if is_them and not self._second_step.is_valid():
            raise forms.ValidationError(self._second_step.errors["code"])
        return ""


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

    def clean(self) -> None:
        self.cleaned_data["lasts"] = timedelta(hours=self.cleaned_data.pop("hours", 0)) or None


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

    @property
    def kind(self) -> Sanction.Kind | None:
        verdict = self.cleaned_data["verdict"]
        return None if verdict == "close" else Sanction.Kind(verdict)


class RenameForm(ReasonForm):
    name = NameField(label=_("New name"))
    field_order = ["name"]


class RetitleForm(ReasonForm):
    name = TitleField(label=_("New name"), max_length=MAX_NAME_LENGTH)
    field_order = ["name"]


class PasswordForm(ReasonForm):
    password = forms.CharField(
        label=_("New password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    field_order = ["password"]
