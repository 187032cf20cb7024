"""The login behind a socket. It is read at the handshake and checked again while it is open."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY, get_user
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from accounts import tokens
from accounts.access import PARTICIPANTS, Who, who_is
from accounts.actions import programs
from accounts.bans import SessionStore
from accounts.models import Sanction, User
from accounts.refusals import BadToken, PlayedByHand, ReadOnlyToken, SignedOut, because_of
from core.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Login:
    user_id: int
    session_key: str
    credentials: str
    who: Who
    token_id: int | None = None
    """In place of a session."""
    may_play: bool = True
    may_compete: bool = True
    """False for a person's token: nobody could tell that they were up against a program."""

    def check_may_play(self) -> None:
        if not self.may_play:
            raise ReadOnlyToken

    def check_may_compete(self) -> None:
        self.check_may_play()
        if not self.may_compete:
            raise PlayedByHand


def login_of(request: HttpRequest) -> Login | None:
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    user = get_user(request)
    if not isinstance(user, User) or not _plays(user) or request.session.session_key is None:
        return None
    return _login(user, request.session.session_key)


def plain_logins(keys: Sequence[str], at: datetime) -> list[Login | None]:
    """In two queries. None for a session with anything unusual, which `login_of` is to judge."""
    current = Session.objects.filter(pk__in=[*filter(str.isalnum, keys)], expire_date__gt=at)
    rows = current.values_list("pk", "session_data")
    decode = SessionStore().decode
    sessions = {key: decode(text) for key, text in rows}
    ids = {key: int(held[SESSION_KEY]) for key, held in sessions.items() if SESSION_KEY in held}
    users = User.objects.in_bulk(ids.values())

    def plain(key: str) -> Login | None:
        user = users.get(ids.get(key))
        if user is None or not (user.is_active and _plays(user)):
            return None
        held = sessions[key]
        is_sound = held.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS and (
            constant_time_compare(held.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
        )
        return _login(user, key) if is_sound else None

    return list(map(plain, keys))


def _plays(user: User) -> bool:
    return PARTICIPANTS.admits(who_is(user))


def _login(user: User, session_key: str) -> Login:
    return Login(user.pk, session_key, user.credentials, who_is(user))


def by_token(secret: str, at: datetime) -> tuple[Login, User]:
    token = tokens.behind(secret, at)
    programs.note_use(token=token, at=at)
    login = Login(
        token.user_id,
        session_key="",
        credentials=token.user.credentials,
        who=who_is(token.user),
        token_id=token.pk,
        may_play=token.may_play,
        may_compete=token.may_play and token.user.is_bot,
    )
    return login, token.user


def lapsed(logins: Collection[Login], at: datetime) -> dict[Login, Refusal]:
    """Those that a ban, a logout, a new password or a deleted account has ended, and why."""
    ids = {login.user_id for login in logins}
    sessions = Session.objects.filter(
        session_key__in={login.session_key for login in logins}, expire_date__gt=at
    )
    token_ids = {login.token_id for login in logins if login.token_id}
    still_open = {
        *sessions.values_list("session_key", flat=True),
        *(tokens.still_current(token_ids) if token_ids else ()),
    }
    users = User.objects.filter(pk__in=ids, is_active=True)
    credentials = {
        pk: User.credentials_of(epoch, password)
        for pk, epoch, password in users.values_list("pk", "session_epoch", "password")
    }
    ended = [
        login
        for login in logins
        if (login.token_id or login.session_key) not in still_open
        or credentials.get(login.user_id) != login.credentials
    ]
    if not ended:
        return {}
    # A ban always ends the sessions, so it is looked up only to give the reason.
    bans = Sanction.objects.bans(at).filter(user__in={login.user_id for login in ended})
    reasons = {ban.user_id: because_of(ban) for ban in bans.reverse()}
    return {
        login: reasons.get(login.user_id, BadToken() if login.token_id else SignedOut())
        for login in ended
    }
