"""Where the portal's rules meet allauth."""

from pathlib import PurePath
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import bans, mail, names, sign_on
from accounts.access import check_name_is_free, visitor_or_player
from accounts.actions.account import note_login, set_password
from accounts.actions.conduct import recheck_sockets
from accounts.guests import guest_behind
from accounts.links import absolute
from accounts.models import User
from accounts.refusals import ClassClosed, NameTaken, SignedOut
from core.refusal import Refusal

NEWS = {
    "password_changed": _("Your password has been changed."),
    "password_set": _("You have a password now."),
    "email_confirmed": _("Your address is confirmed."),
    "email_confirmation_failed": _("Another account has that address."),
    "email_deleted": _("That address has been removed."),
    "cannot_delete_primary_email": _("That is the address in use. Change it for another instead."),
    "totp_activated": _("Two-step login is on."),
    "totp_deactivated": _("Two-step login is off."),
}
"""By the name of allauth's template for it."""

_WRONG_LOGIN = _("That name or password is not right.")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": _WRONG_LOGIN,
        "email_password_mismatch": _WRONG_LOGIN,
        "too_many_login_attempts": _("Too many wrong tries. Wait five minutes."),
        "rate_limited": _("Too many wrong tries. Wait five minutes."),
        "enter_current_password": _("That is not your password."),
        "incorrect_password": _("That is not your password."),
        "email_taken": _("Another account has that address."),
        "duplicate_email": _("Your account has that address already."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy(username)
        names.validate_name(name)
        try:
            if not shallow:
                check_name_is_free(name, wanted_by=guest_behind(self.request))
        except NameTaken as refusal:
            raise ValidationError(refusal.words(gettext)) from None
        return name

    def new_user(self, request: HttpRequest) -> Any:
        """A guest becomes the account, so all that is theirs stays."""
        if guest := guest_behind(request):
            still = User.objects.filter(pk=guest.pk, temporary=True, deleted_at=None)
            if not (user := still.select_for_update(no_key=True).first()):
                raise SignedOut  # The form was sent twice, or the guest has just been erased.
            user.temporary, user.seen_at = False, None
            return user
        return super().new_user(request)

    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> Any:
        if user.is_pupil and not user.memberships.in_force().exists():
            raise ClassClosed
        if told := bans.stop_at_login(request, user):
            return told
        if guest := guest_behind(request):
            request.session.flush()  # Or the second step would find the guest signed in.
            recheck_sockets(user_id=guest.pk)
            if guest.pk == user.pk:
                messages.success(
                    request, gettext("You have an account, and your progress is kept.")
                )
        return super().pre_login(request, user, **kwargs)

    def login(self, request: HttpRequest, user: User) -> None:
        super().login(request, user)
        note_login(user=user)

    def logout(self, request: HttpRequest) -> None:
        user_id = request.user.pk
        super().logout(request)
        if user_id is not None:
            recheck_sockets(user_id=user_id)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        methods: list[dict[str, Any]] = super().get_reauthentication_methods(user)
        if sign_on.stands_for_password(user):
            url = reverse("sign_on_confirm")
            return [{"id": "sign_on", "description": sign_on.name(), "url": url}, *methods]
        return methods

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        user = visitor_or_player(self.request)
        if user and sign_on.is_confirmed(self.request, user):
            return False
        is_required: bool = super().is_reauthentication_required(**kwargs)
        if is_required and user and not self.get_reauthentication_methods(user):
            raise sign_on.NoPassword  # Their provider is no longer the portal's.
        return is_required

    def set_password(self, user: User, password: str) -> None:
        # allauth saves the whole row, which could undo points that moved during the hashing.
        set_password(user=user, password=password)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return absolute(urlsplit(super().get_reset_password_from_key_url(key)).path, self.request)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return absolute(reverse("account_confirm_email", args=[emailconfirmation.key]), request)

    def format_email_subject(self, subject: str) -> str:
        return f"[{settings.PORTAL_NAME}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        mail.send(self.render_mail(template_prefix, email, context))

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        """A mail server that is down must not undo a sign-up."""
        details = {"email": emailconfirmation.email_address.email}
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup)
        except Refusal as refusal:
            unconfirmed = gettext("You can confirm %(email)s later, from your account.") % details
            messages.error(request, f"{refusal.words(gettext)} {unconfirmed}")
        else:
            messages.info(
                request,
                gettext("To confirm %(email)s, open the link that we have sent there.") % details,
            )

    def render_mail(
        self, template_prefix: str, email: str, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context = {**context, "portal_name": settings.PORTAL_NAME}
        return super().render_mail(template_prefix, email, context, *args, **kwargs)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        message_context: dict[str, Any] | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        """Of allauth's news, only what the portal has its own words for is passed on."""
        name = PurePath(message_template or "").stem
        if words := kwargs.get("message") or NEWS.get(name):
            messages.add_message(request, level, str(words))
