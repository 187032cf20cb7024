"""What an owner is asked. A field that a variable has fixed is shown, and cannot be changed."""

import re
from contextlib import suppress
from typing import Any, ClassVar
from urllib.parse import quote
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.access import check_name_is_free
from accounts.forms import NameField
from accounts.models import Chat, User
from accounts.refusals import NameReserved, NameTaken
from core.codes import new_code
from core.fields import TitleField, WordField
from hosting import decisions, environment, following
from hosting.serving.network import Network

PURPOSES = {
    "school": (
        _("A school"),
        _("Teachers sign up with a code, and pupils use cards. Chat is by set phrases."),
        {"signup": "code", "guests": "events", "chat": "phrases", "groups": "anybody"},
    ),
    "friends": (
        _("Friends"),
        _("Whoever has the address can play, with or without an account."),
        {"signup": "anybody", "guests": "on", "chat": "free", "groups": "anybody"},
    ),
    "public": (
        _("The public"),
        _("Anybody can play and chat. Only moderators make classes and clubs."),
        {"signup": "anybody", "guests": "on", "chat": "free", "groups": "moderators"},
    ),
}


def _zones() -> list[tuple[str, str]]:
    zones = available_timezones() - {"localtime", "Factory"}
    return [(zone, zone.replace("_", " ")) for zone in sorted(zones)]


class DecisionsForm(forms.Form):
    """It opens on the settings in force, and gives `chosen`, which is what to store."""

    variables: ClassVar[dict[str, str]] = {
        "portal_name": "PORTAL_NAME",
        "time_zone": "PORTAL_TIME_ZONE",
    }

    portal_name = TitleField(label=_("The portal's name"), max_length=40)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("The daily puzzle and homework turn at its midnight."),
        choices=_zones,
        required=False,
    )
    network = forms.BooleanField(
        label=_("Others on this network may come in"),
        help_text=_("Phones and tablets on the same Wi-Fi. If a firewall asks, allow it."),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial = self.in_force()
        for name, variable in self.variables.items():
            if name in self.fields and environment.text(variable):
                self._fix(name, _("Fixed by the variable %(name)s.") % {"name": variable})
        if not (Network.current and Network.current.has_a_switch):
            self._fix("network", _("Fixed by how the portal was started."))

    def in_force(self) -> dict[str, Any]:
        is_reached = bool(settings.NETWORK or settings.NETWORK_URLS or settings.PORTAL_URL)
        zone = settings.TIME_ZONE
        return {"portal_name": settings.PORTAL_NAME, "time_zone": zone, "network": is_reached}

    def chosen(self) -> dict[str, str]:
        return self._stored(self.cleaned_data)

    def _stored(self, values: dict[str, Any]) -> dict[str, str]:
        if values.get("signup"):
            code = values.get("signup_code") or new_code()[:6]
            values = {**values, "signup_code": code if values["signup"] == "code" else ""}
        stays_closed = settings.SIGNUP_CODE and self.cleaned_data.get("signup") == "code"
        if values.get("guests") == "on" and not stays_closed:
            values = {**values, "guests": ""}  # The default, which a code turns off.
        variables = {**SettingsForm.variables, "network": "network"}
        return {
            variable: {True: "on", False: ""}.get(values[name], values[name])
            for name, variable in variables.items()
            if name in values and name != "signup" and not environment.text(variable)
            if not (name in self.fields and self.fields[name].disabled)
        }

    def _fix(self, name: str, why: Any) -> None:
        field = self.fields[name]
        field.disabled, field.required, field.help_text, field.validators = True, False, why, []


class FirstRunForm(DecisionsForm):
    username = NameField(
        label=_("Your name"), help_text=_("What other players will see. No spaces.")
    )
    password1 = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters, and not a common one."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    password2 = forms.CharField(
        label=_("The same again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    purpose = WordField(choices=[(name, name) for name in PURPOSES], required=False)

    def __init__(self, data: Any, guest: User | None) -> None:
        super().__init__(data)
        self.owner = guest or User()

    def clean_username(self) -> str:
        """Somebody who has played here already may become the owner, with their own password."""
        name: str = self.cleaned_data["username"]
        player = User.objects.named(name).filter(is_pupil=False).first()
        if player and player.check_password(self.data.get("password1", "")):
            self.owner = player
            return player.username
        try:
            check_name_is_free(name, wanted_by=self.owner if self.owner.pk else None)
        except NameReserved:
            pass  # The owner is the staff.
        except NameTaken as refusal:
            raise forms.ValidationError(refusal.words(gettext)) from None
        return name

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        validate_password(password)
        return password

    def clean(self) -> None:
        first = self.cleaned_data.get("password1")
        if first and first != self.cleaned_data.get("password2", first):
            self.add_error("password2", _("You must type the same password each time."))

    def chosen(self) -> dict[str, str]:
        purpose = PURPOSES.get(self.cleaned_data["purpose"])
        return self._stored(self.cleaned_data | (purpose[2] if purpose else {}))


class SettingsForm(DecisionsForm):
    variables = DecisionsForm.variables | {
        **dict.fromkeys(["signup", "signup_code"], "PORTAL_SIGNUP_CODE"),
        "guests": "PORTAL_GUESTS",
        "chat": "PORTAL_CHAT",
        "groups": "PORTAL_GROUPS",
        "moderator_2fa": "PORTAL_MODERATOR_2FA",
        **dict.fromkeys(["mail_server", "mail_port", "mail_user", "mail_password"], "EMAIL_URL"),
        "mail_from": "PORTAL_MAIL_FROM",
        **{
            f"oidc_{name}": f"PORTAL_OIDC_{name.upper()}"
            for name in ("url", "client_id", "secret", "name", "admits")
        },
    }

    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    """A digest of the settings that the page showed."""
    signup = WordField(
        label=_("Who may sign up"),
        choices={"anybody": _("Anybody"), "code": _("Whoever has the code")},
    )
    signup_code = TitleField(
        label=_("Sign-up code"),
        help_text=_("With a code, a visitor sees only the login. Leave it empty to be given one."),
        max_length=40,
        required=False,
    )
    guests = WordField(
        label=_("Who may play as a guest"),
        choices={
            "on": _("Anybody"),
            "events": _("Only in an event, by its PIN"),
            "off": _("Nobody"),
        },
    )
    groups = WordField(
        label=_("Who may make a class or a club"),
        choices={"anybody": _("Anybody with an account"), "moderators": _("Only moderators")},
    )
    chat = WordField(label=_("Chat"), choices=Chat.choices)
    moderator_2fa = forms.BooleanField(
        label=_("Moderators need two-step login"),
        help_text=_("You too, from the next page on."),
        required=False,
    )
    mail_server = forms.CharField(
        label=_("Mail server"),
        help_text=_("Such as smtp.example.org. Empty is no mail."),
        max_length=200,
        required=False,
    )
    mail_port = forms.IntegerField(label=_("Port"), min_value=1, max_value=65535, required=False)
    mail_user = forms.CharField(label=_("User"), max_length=200, required=False)
    mail_password = forms.CharField(
        label=_("Password"),
        help_text=_("Leave it empty to keep it."),
        max_length=200,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    mail_from = TitleField(
        label=_("Sender"),
        help_text=_("An address that this server may send from."),
        max_length=200,
        required=False,
    )
    oidc_url = forms.URLField(
        label=_("The provider's address"),
        help_text=_("Its issuer, such as https://accounts.google.com. Empty is no single sign-on."),
        assume_scheme="https",
        max_length=300,
        required=False,
    )
    oidc_client_id = forms.CharField(label=_("Client ID"), max_length=300, required=False)
    oidc_secret = forms.CharField(
        label=_("Client secret"),
        help_text=_("Leave it empty to keep it."),
        max_length=300,
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}, render_value=True),
    )
    oidc_name = TitleField(label=_("Its name on the button"), max_length=40, required=False)
    oidc_admits = forms.BooleanField(
        label=_("Its users need no sign-up code"),
        help_text=_("Only if it lets in nobody but your own people. At Google, choose “Internal”."),
        required=False,
    )

    def in_force(self) -> dict[str, Any]:
        same = (
            "signup_code",
            "guests",
            "groups",
            "chat",
            "oidc_url",
            "oidc_client_id",
            "oidc_name",
            "oidc_admits",
        )
        stored = following.stored()
        mail = {
            "mail_server": settings.EMAIL_HOST,
            "mail_port": settings.EMAIL_PORT,
            "mail_user": settings.EMAIL_HOST_USER,
            "mail_from": environment.text("PORTAL_MAIL_FROM", "", stored),
        }
        return {
            **super().in_force(),
            **{name: getattr(settings, name.upper()) for name in same},
            **(mail if settings.HAS_MAIL else {"mail_port": 587}),
            "signup": "code" if settings.SIGNUP_CODE else "anybody",
            "moderator_2fa": settings.MODERATORS_NEED_2FA,
            "seen": salted_hmac("settings", repr(sorted(stored.items()))).hexdigest(),
        }

    def clean_mail_server(self) -> str:
        """People also paste it with a scheme, or with its port."""
        typed: str = (
            (self.cleaned_data["mail_server"] or "").lower().rpartition("://")[2].rstrip("/")
        )
        found = re.fullmatch(r"[a-z0-9][a-z0-9._-]*(?::([1-9][0-9]{0,4}))?", typed)
        is_typed = typed and not self.fields["mail_server"].disabled
        if is_typed and (not found or int(found[1] or 0) > 65535):
            raise forms.ValidationError(
                _("Write the server's name alone, such as smtp.example.org.")
            )
        return typed

    def clean_mail_from(self) -> str:
        typed: str = self.cleaned_data["mail_from"]
        try:
            return typed and decisions.sender({"PORTAL_MAIL_FROM": typed}) and typed
        except environment.BadSetting:
            raise forms.ValidationError(_("Enter a valid email address.")) from None

    def clean(self) -> None:
        """A secret is kept only for the server that it was given for."""
        values = self.cleaned_data
        if values.get("seen") not in ("", self.initial["seen"]):
            raise forms.ValidationError(
                _("The settings were changed elsewhere, so nothing was saved. Open the page again.")
            )
        if values.get("oidc_url") and not values.get("oidc_client_id"):
            self.add_error("oidc_client_id", _("This field is required."))
        for secret, kept, server, user in (
            ("oidc_secret", settings.OIDC_SECRET, "oidc_url", "oidc_client_id"),
            ("mail_password", settings.EMAIL_HOST_PASSWORD, "mail_server", "mail_user"),
        ):
            if values.get(secret) or self.fields[secret].disabled:
                continue
            if values.get(server) == self.initial.get(server):
                values[secret] = kept
            elif kept and values.get(server) and values.get(user):
                self.add_error(secret, _("The server has changed, so type this again."))

    def chosen(self) -> dict[str, str]:
        values, chosen = self.cleaned_data, super().chosen()
        if "EMAIL_URL" in chosen:
            host, _colon, port = values["mail_server"].partition(":")
            user, password = (
                quote(values[f"mail_{part}"], safe="") for part in ("user", "password")
            )
            login = f"{user}:{password}@" if user else ""
            chosen["EMAIL_URL"] = (
                host and f"smtp://{login}{host}:{port or values['mail_port'] or 587}"
            )
        if "@" in values["mail_user"] and chosen.get("PORTAL_MAIL_FROM") == "":
            with suppress(environment.BadSetting):
                chosen["PORTAL_MAIL_FROM"] = decisions.sender(
                    {"PORTAL_MAIL_FROM": values["mail_user"]}
                )
        return chosen


class ModeratorForm(forms.Form):
    name = forms.CharField(label=_("A player's name"), max_length=100)


class TestMailForm(forms.Form):
    to = forms.EmailField(label=_("Send a test to"))


class BackupForm(forms.Form):
    backup = forms.FileField(label=_("The backup's file"))
