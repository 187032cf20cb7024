"""Reading tokens. A secret is long and random, so one quick hash is enough to store it."""

import hashlib
from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.access import check_not_banned
from accounts.models import Sanction, Token, User
from accounts.refusals import BadToken

PREFIX = "portal_"
"""It lets a scanner find a leaked one, and a socket tell it from a proxy's own."""


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def behind(secret: str, at: datetime) -> Token:
    """The token, with its user, if it may be used now."""
    bans = Sanction.objects.bans(at).filter(user=OuterRef("user"))
    found = _with_keepers().filter(digest=digest_of(secret)).annotate(is_banned=Exists(bans))
    for token in found:
        if is_current(token):
            if token.is_banned:
                check_not_banned(token.user_id, at)
            return token
    raise BadToken


def is_current(token: Token) -> bool:
    user = token.user
    return user.is_active and token.password_digest == digest_of(user.keeper.password)


def still_current(ids: Iterable[int]) -> set[int]:
    return {token.pk for token in _with_keepers().filter(pk__in=ids) if is_current(token)}


def kept_by(keeper: User) -> list[Token]:
    """A player's own and their bots', oldest first."""
    own = _with_keepers().filter(Q(user=keeper) | Q(user__in=keeper.bots.all())).order_by("pk")
    return list(filter(is_current, own))


def _with_keepers() -> QuerySet[Token]:
    return Token.objects.select_related("user__owner")
