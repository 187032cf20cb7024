"""Where the portal's rules meet allauth."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext

from accounts import names
from accounts.access import check_name_is_free, check_not_banned
from accounts.actions.account import note_login, set_password
from accounts.actions.standing import recheck_sockets
from accounts.models import User
from accounts.refusals import NameTaken

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = names.tidy(username)
        names.validate_name(name)
        try:
            if not shallow:
                check_name_is_free(name)
        except NameTaken as refusal:
            raise ValidationError(refusal.words(gettext)) from None
        return name

    def pre_login(self, request: HttpRequest, user: User, **kwargs: Any) -> Any:
        check_not_banned(user.pk, timezone.now())
        return super().pre_login(request, user, **kwargs)

    def login(self, request: HttpRequest, user: User) -> None:
        check_not_banned(user.pk, timezone.now())  # Again, as a second factor takes a while.
        super().login(request, user)
        note_login(user=user)

    def logout(self, request: HttpRequest) -> None:
        user_id = request.user.pk
        super().logout(request)
        if user_id is not None:
            recheck_sockets(user_id=user_id)

    def set_password(self, user: User, password: str) -> None:
        # allauth saves the whole row, which could undo points that moved during the hashing.
        set_password(user=user, password=password)

    def format_email_subject(self, subject: str) -> str:
        return f"[{settings.PORTAL_NAME}] {subject}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """A mail server that is down must not undo a sign-up."""
        try:
            super().send_mail(template_prefix, email, context)
        except OSError:
            logger.exception("Could not send %s", template_prefix)

    def render_mail(
        self, template_prefix: str, email: str, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        context = {**context, "portal_name": settings.PORTAL_NAME}
        return super().render_mail(template_prefix, email, context, *args, **kwargs)

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        """The header already shows who is signed in."""
        template = args[0] if args else kwargs.get("message_template")
        if template not in {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}:
            super().add_message(request, level, *args, **kwargs)
