"""Logging in with a pupil's card, whose login is no account's name."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from accounts import names
from accounts.models import Membership, User


class CardBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> User | None:
        """Two classes may each have a Joan.V, and the password tells which it is."""
        if not (login := names.login_key(username or "")) or not password:
            return None
        cards = Membership.objects.pupils().filter(login=login, user__is_active=True)
        holders = [card.user for card in cards.select_related("user")]
        if not holders:
            make_password(password)  # Or a quick refusal would say that no pupil has that name.
        return next((holder for holder in holders if holder.check_password(password)), None)
