"""Two-step login: allauth's authenticator app and recovery codes, as the portal has them."""

from allauth.core import context
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.base import forms as mfa
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.views import ActivateTOTPView
from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.forms import BaseForm
from django.http import HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import qr
from accounts.access import player_of
from accounts.actions import account
from accounts.forms import Reworded, Words
from accounts.models import User

_CODE: Words = {"code": (_("Code"), _("Six digits from your app, or one of your recovery codes."))}


def is_missing_for(user: User) -> bool:
    """Whether the operator asks this user for a second factor that they do not have."""
    return settings.MODERATORS_NEED_2FA and user.is_staff and not is_mfa_enabled(user)


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {
        "incorrect_code": _("That code is wrong, or it has been used. Try the next one."),
        "cannot_generate_recovery_codes": _("Two-step login is off."),
    }

    def get_totp_label(self, user: User) -> str:
        return user.username

    def get_totp_issuer(self) -> str:
        return settings.PORTAL_NAME

    def build_totp_svg(self, url: str) -> str:
        return qr.svg_of(url, gettext("A QR code for your authenticator app"))


class LoginForm(Reworded, mfa.AuthenticateForm):  # type: ignore[misc]
    words = _CODE

    def save(self) -> None:
        super().save()
        if self.authenticator.type == Authenticator.Type.RECOVERY_CODES:
            self.authenticator.refresh_from_db()
            left = len(self.authenticator.wrap().get_unused_codes())
            words = gettext(
                "That recovery code is spent. Left: %(left)d. "
                "If your phone is lost, set up two-step login again from your account."
            )
            messages.warning(context.request, words % {"left": left})


class ReauthenticateForm(Reworded, mfa.ReauthenticateForm):  # type: ignore[misc]
    words = _CODE


class TurnOnForm(Reworded, ActivateTOTPForm):  # type: ignore[misc]
    words = {"code": (_("The six digits that the app shows"), "")}


class TurnOn(ActivateTOTPView):  # type: ignore[misc]
    def form_valid(self, form: BaseForm) -> HttpResponse:
        """Every other login was made with the password alone, so it ends."""
        response: HttpResponse = super().form_valid(form)
        user = player_of(self.request)
        account.end_sessions(user=user)
        update_session_auth_hash(self.request, user)
        return response
