"""What any page may follow, whatever it shows."""

from collections.abc import Sequence
from typing import Self

from django.utils import timezone

from accounts.actions.banner import BANNER_GROUP
from accounts.models import Banner
from sockets.consumer import Socket
from sockets.database import for_chores
from sockets.feeds import Feed
from sockets.publishing import Nudge


class BannerFeed(Feed):
    def __init__(self, socket: Socket) -> None:
        super().__init__(socket, BANNER_GROUP)
        self._shown: str | None = None

    async def start(self) -> None:
        await self.catch_up([self])

    async def hear(self, nudge: Nudge) -> None:
        await self._show(Banner(**nudge["words"]))

    @classmethod
    async def catch_up(cls, feeds: Sequence[Self]) -> None:
        banner = await for_chores(Banner.objects.showing, timezone.now())
        for feed in feeds:
            await feed._show(banner or Banner())

    async def _show(self, banner: Banner) -> None:
        words = banner.words_in(self.socket.language)
        if words != self._shown:
            self._shown = words
            await self.socket.tell({"type": "banner", "message": words})
