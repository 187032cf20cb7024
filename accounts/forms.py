from typing import Any, ClassVar

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import context
from django import forms
from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts import names, sign_on
from accounts.models import Challengers, Chat, User
from accounts.refusals import NameTaken
from core.fields import WordField

_GOOD_PASSWORD = _("At least 8 characters, and not a common one.")
_NAME = (_("Name"), _("What other players will see. No spaces."))
Words = dict[str, tuple[StrOrPromise, StrOrPromise]]


class NameField(forms.CharField):
    """A player's name, as it will be stored. Whether it is free is for an action to say."""

    default_validators = [names.validate_name]

    def to_python(self, value: Any) -> str:
        return names.tidy(str(value or ""))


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


class AtTheDoor(forms.Form):
    """A form that makes an account, with what a closed portal asks for."""

    def ask_for_code(self) -> None:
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

    def full_clean(self) -> None:
        super().full_clean()
        if "code" in self.errors:  # A stranger must not learn which names and addresses are taken.
            for field in set(self.errors) - {"code"}:
                del self.errors[field]


class NameForm(AtTheDoor):
    """For somebody whom the provider of single sign-on has vouched for."""

    username = forms.CharField(label=_NAME[0], help_text=_NAME[1], max_length=names.MAX_LENGTH)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.OIDC_ADMITS:
            self.ask_for_code()

    def clean_username(self) -> str:
        return str(get_adapter().clean_username(self.cleaned_data["username"]))


class SignupForm(Reworded, allauth.SignupForm, AtTheDoor):  # type: ignore[misc]
    words = _NEW_PASSWORD | {
        "username": _NAME,
        "email": (_("Email address"), _("Only to reset a password. Nobody sees it.")),
        "password1": (_("Password"), _GOOD_PASSWORD),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.fields["email"].required:
            self.fields["email"].label = _("Email address (optional)")
            self.fields["email"].help_text = _("You can log in with it too. Nobody sees it.")
        self.ask_for_code()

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


class FirstPasswordForm(Reworded, allauth.SetPasswordForm):  # type: ignore[misc]
    words = _NEW_PASSWORD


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
    name = NameField(
        label=_("Name (optional)"), help_text=_("Leave it empty to be given one."), required=False
    )


class ChatForm(forms.Form):
    chat = WordField(label=_("Chat"), choices=Chat.choices)


class ConfirmPasswordForm(forms.Form):
    """An account with no password is given a button instead, to log in again at its provider."""

    template_name = "account/_confirm_password.html"

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        by_provider = sign_on.stands_for_password(user)
        self.provider = sign_on.name() if by_provider else ""
        self.awaits_provider = by_provider and not sign_on.is_confirmed(context.request, user)
        if user.temporary or by_provider:
            del self.fields["password"]
        elif not user.has_usable_password():
            self.fields["password"].help_text = sign_on.NoPassword().words(gettext)

    def get_context(self) -> dict[str, Any]:
        """A form is rendered without the request."""
        here = context.request.get_full_path() if self.provider else ""
        return {**super().get_context(), "here": here}

    def clean(self) -> None:
        if self.awaits_provider:
            raise forms.ValidationError(_("First confirm that it is you."))

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        if not self.user.check_password(password):
            raise forms.ValidationError(_("That is not your password."))
        return password


class ChallengersForm(forms.Form):
    challengers = WordField(label=_("Who may challenge you"), choices=Challengers.choices)
