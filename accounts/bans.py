"""What a banned player has in place of a login: a session that knows whose ban to tell of.

It comes from giving the right password, or from having been logged in when the ban fell. Like a
login, it ends with a new password.
"""

import zlib
from copy import copy
from datetime import datetime
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core import signing
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare
from django.utils.encoding import force_str
from django.utils.translation import gettext

from accounts.access import has_asked_who
from accounts.models import Sanction, User
from accounts.refusals import because_of
from accounts.return_to import View
from core.compiled import compiled

KEY = "banned"
STILL_OPEN = (
    "/accounts/banned/",
    "/accounts/password/",
    "/accounts/sso/callback/",
    "/accounts/calls/stop/",
    "/privacy/",
    "/terms/",
    "/contact/",
)


class _AnyKey(signing.Signer):
    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


class SessionStore(db.SessionStore):
    """A guest has no other proof of who they are, so a session outlasts more than Django's."""

    def decode(self, session_data: str | bytes) -> dict[str, Any]:
        """Whatever key signed it: only the portal writes these rows, and a backup has no key."""
        try:
            return dict(_AnyKey().unsign_object(force_str(session_data)))
        except (ValueError, zlib.error):
            return {}

    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        if key.isalnum() and (stored := _session_data(key, timezone.now()).first()):
            return self.decode(stored)
        self._session_key = None
        return {}

    def flush(self) -> None:
        """Django deletes a session whose login has ended, even by a ban."""
        login = [self.get(key, "") for key in (SESSION_KEY, HASH_SESSION_KEY)]
        if all(login) and _ban_behind(*login, at=timezone.now()):
            # Under the same key, since a socket's handshake cannot set a cookie.
            self.clear()
            self[KEY] = login
            self.save()
        else:
            super().flush()


@compiled
def _session_data(key: str, at: datetime) -> QuerySet[Session, str]:
    return Session.objects.filter(pk=key, expire_date__gt=at).values_list("session_data", flat=True)


def stop_at_login(request: HttpRequest, user: User) -> HttpResponse | None:
    """For somebody who has given the right password. None if they are not banned."""
    if (ban := user.sanctions.bans(timezone.now()).first()) is None:
        return None
    if not request.accepts("text/html"):
        raise because_of(ban)
    request.session[KEY] = [str(user.pk), user.get_session_auth_hash()]
    return page(request, ban, status=403)


def ban_of(request: HttpRequest) -> Sanction | None:
    """The one that this session is to be told of, while it lasts."""
    bool(request.user)  # Django checks a login, and ends it, only when asked who is there.
    login = request.session.get(KEY)
    ban = _ban_behind(*login, at=timezone.now()) if login else None
    if ban is None:
        forget(request)
    return ban


def forget(request: HttpRequest) -> None:
    request.session.pop(KEY, None)


def page(request: HttpRequest, ban: Sanction, status: int = 200) -> HttpResponse:
    context = {"cause": because_of(ban).words(gettext), "ban": ban, "here": reverse("banned")}
    response = render(request, "account/banned.html", context, status=status)
    add_never_cache_headers(response)
    return response


def tell_the_banned(get_response: View) -> View:
    """Middleware. Their pages lead to the ban's, until they log out of it."""

    def serve(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_a_page = request.method == "GET" and has_asked_who(request, response)
        if not is_a_page or request.path.startswith(STILL_OPEN):
            return response
        is_out = not request.user.is_authenticated and ban_of(request)
        return redirect("banned") if is_out else response

    return serve


def _ban_behind(user_id: str, session_hash: str, *, at: datetime) -> Sanction | None:
    """Each ban raises the epoch, so the hash may lag by as many as have fallen since then."""
    theirs = Sanction.objects.filter(user=int(user_id), user__is_active=True, kind="ban")
    if not (bans := list(theirs.in_force(at).select_related("user"))):
        return None
    since = min(ban.created_at for ban in bans)
    overlapping = theirs.exclude(Q(ends_at__lt=since) | Q(lifted_at__lt=since)).count()
    earlier = copy(bans[0].user)
    for _ in range(overlapping + 1):
        if constant_time_compare(session_hash, earlier.get_session_auth_hash()):
            return bans[0]
        earlier.session_epoch -= 1
    return None
