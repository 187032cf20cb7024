"""A socket that knows who is there, and closes when they may no longer be."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import ClassVar, Self

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation

from accounts import notices, sessions
from accounts.actions.standing import ACCOUNTS_GROUP
from accounts.feeds import BannerFeed
from accounts.refusals import SignInFirst, TooManySockets
from sockets import background
from sockets.consumer import Socket
from sockets.database import for_chores, for_players
from sockets.feeds import Feed
from sockets.publishing import Nudge

SOCKETS_A_PLAYER = 20
SOCKETS_AN_ADDRESS = 200
"""For visitors who are not signed in, of whom a whole school may share one address."""


class AccountSocket(Socket):
    _open_by_caller: ClassVar[Counter[Hashable]] = Counter()

    def __init__(self) -> None:
        super().__init__()
        self.login: sessions.Login | None = None
        self._caller: Hashable = ""
        self._asked_for: list[str] = []

    @property
    def user_id(self) -> int | None:
        return self.login.user_id if self.login else None

    @property
    def player_id(self) -> int:
        """The user, for a command that visitors may not give."""
        if self.login is None:
            raise SignInFirst
        return self.login.user_id

    async def admit(self, request: HttpRequest) -> None:
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            self.login = await for_players(sessions.login_of, request)
        if self.login is None and settings.SIGNUP_CODE:
            raise SignInFirst
        self._caller = self.user_id or request.META.get("REMOTE_ADDR", "")
        self._asked_for = request.GET.get("follow", "").split(",")

    def extra_feeds(self) -> list[Feed]:
        return [BannerFeed(self)] if "banner" in self._asked_for else []

    async def greet(self) -> None:
        self._open_by_caller[self._caller] += 1
        limit = SOCKETS_A_PLAYER if self.login else SOCKETS_AN_ADDRESS
        if settings.RATE_LIMITS and self._open_by_caller[self._caller] > limit:
            raise TooManySockets(limit=limit)
        if self.login:
            await self.join(ACCOUNTS_GROUP)

    async def part(self) -> None:
        self._open_by_caller[self._caller] -= 1
        if not self._open_by_caller[self._caller]:
            del self._open_by_caller[self._caller]

    async def hear(self, nudge: Nudge) -> None:
        if nudge["group"] != ACCOUNTS_GROUP or nudge["user"] != self.user_id:
            return
        if nudge["type"] == "recheck":
            background.spawn(self._dismiss_lapsed([self]))
        elif nudge["type"] == "notice":
            with translation.override(self.language):
                words = notices.words_of(nudge["notice"], nudge["details"])
            await self.tell({"type": "notice", "message": words})

    @classmethod
    async def beat(cls, sockets: Sequence[Self]) -> None:
        await cls._dismiss_lapsed(sockets)

    @classmethod
    async def _dismiss_lapsed(cls, sockets: Sequence[Self]) -> None:
        logins = {socket.login for socket in sockets if socket.login}
        reasons = await for_chores(sessions.lapsed, logins, timezone.now())
        for socket in sockets:
            if socket.login in reasons:
                await socket.dismiss(reasons[socket.login])


class PageSocket(AccountSocket):
    """For a page with no socket of its own. It carries only what it is asked to follow."""

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
        self._caller = ("page", self._caller)  # Idle tabs must not use up a game's allowance.
