from typing import Any, ClassVar

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.models import Challengers, Chat, User
from accounts.refusals import NameTaken
from core.fields import WordField

_GOOD_PASSWORD = _("At least 8 characters, and not a common one.")
Words = dict[str, tuple[StrOrPromise, StrOrPromise]]

_NEW_PASSWORD: Words = {
    "password1": (_("New password"), _GOOD_PASSWORD),
    "password2": (_("The same again"), ""),
}


class Reworded:
    """One of allauth's forms, with the portal's own label and help for each field."""

    words: ClassVar[Words]
    fields: dict[str, forms.Field]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.words.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)


class SignupForm(Reworded, allauth.SignupForm):  # type: ignore[misc]
    words = _NEW_PASSWORD | {
        "username": (_("Name"), _("What other players will see. No spaces.")),
        "email": (_("Email address"), _("Only to reset a password. Nobody sees it.")),
        "password1": (_("Password"), _GOOD_PASSWORD),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.fields["email"].required:
            self.fields["email"].label = _("Email address (optional)")
            self.fields["email"].help_text = _("You can log in with it too. Nobody sees it.")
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


class LoginForm(Reworded, allauth.LoginForm):  # type: ignore[misc]
    words = {"login": (_("Name or email address"), ""), "password": (_("Password"), "")}

    def clean_login(self) -> str:
        """Spell the name as it is stored: allauth's `iexact` misses `Ñ` on SQLite."""
        typed = names.tidy(super().clean_login())
        player = User.objects.logging_in_as(typed)
        return player.username if player else typed


class ChangePasswordForm(Reworded, allauth.ChangePasswordForm):  # type: ignore[misc]
    words = {"oldpassword": (_("Your password"), ""), **_NEW_PASSWORD}


class ForgottenPasswordForm(Reworded, allauth.ResetPasswordForm):  # type: ignore[misc]
    words = {"email": (_("Email address"), "")}


class NewPasswordForm(Reworded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    words = _NEW_PASSWORD


class ReauthenticateForm(Reworded, allauth.ReauthenticateForm):  # type: ignore[misc]
    words = {"password": (_("Your password"), "")}


class NewAddressForm(Reworded, allauth.AddEmailForm):  # type: ignore[misc]
    words = {"email": (_("New address"), "")}

    def clean_email(self) -> str:
        """allauth would take one that can never be confirmed, and drop the old one for it."""
        email: str = super().clean_email()
        if User.objects.filter(Q(email=email) | Q(emailaddress__email=email)).exists():
            raise get_adapter().validation_error("email_taken")
        return email

    def save(self, request: HttpRequest) -> Any:
        """A confirmed address stays in use until the new one is confirmed too."""
        address = super().save(request)
        if not EmailAddress.objects.get_verified(self.user):
            address.set_as_primary()
        return address


class GuestForm(forms.Form):
    name = forms.CharField(
        label=_("Name (optional)"), help_text=_("Leave it empty to be given one."), required=False
    )

    def clean_name(self) -> str:
        if name := names.tidy(self.cleaned_data["name"]):
            names.validate_name(name)
        return name


class ChatForm(forms.Form):
    chat = WordField(label=_("Chat"), choices=Chat.choices)


class ConfirmPasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.temporary:
            del self.fields["password"]

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not self.user.check_password(password):
            raise forms.ValidationError(_("That is not your password."))
        return password


class ChallengersForm(forms.Form):
    challengers = WordField(label=_("Who may challenge you"), choices=Challengers.choices)
