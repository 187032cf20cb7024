from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from accounts.refusals import NameTaken


class SignupForm(allauth.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = _("What other players will see.")
        self.fields["password1"].help_text = _("At least 8 characters, and not a common one.")
        if settings.SIGNUP_CODE:
            self.fields["code"] = forms.CharField(
                label=_("Sign-up code"),
                help_text=_("This portal is closed. Whoever runs it can give you the code."),
            )
        self.order_fields(["code", "username", "email"])

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if not constant_time_compare(code.casefold(), settings.SIGNUP_CODE.casefold()):
            raise forms.ValidationError(_("That is not this portal's sign-up code."))
        return code

    def clean(self) -> dict[str, Any]:
        cleaned: dict[str, Any] = super().clean()
        if "code" in self.errors:  # A stranger must not learn which names and addresses are taken.
            for field in set(self.errors) - {"code"}:
                del self.errors[field]
        return cleaned

    def save(self, request: HttpRequest) -> Any:
        try:
            with transaction.atomic():
                return super().save(request)
        except IntegrityError:  # Somebody took the name after the form was checked.
            raise NameTaken from None


class LoginForm(allauth.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].label = _("Name or email address")
        self.fields["password"].help_text = ""

    def clean_login(self) -> str:
        """Spell the name as it is stored: allauth's `iexact` misses `Ñ` on SQLite."""
        typed = names.tidy(super().clean_login())
        player = User.objects.logging_in_as(typed)
        return player.username if player else typed


class ConfirmPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not self.user.check_password(password):
            raise forms.ValidationError(_("That is not your password."))
        return password
