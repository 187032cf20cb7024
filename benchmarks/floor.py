"""The floor of our own stack: a bare consumer that does one `UPDATE` and one group send."""

import os
from typing import Any

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import connection

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
django.setup()


@database_sync_to_async
def count_shot(match: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute("UPDATE floor SET shots = shots + 1 WHERE id = %s", [int(match)])


class Bare(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        self.match = self.scope["path"].strip("/")
        await self.channel_layer.group_add(f"floor.{self.match}", self.channel_name)
        await self.accept()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await count_shot(self.match)
        await self.channel_layer.group_send(
            f"floor.{self.match}", {"type": "shot", "text": text_data}
        )

    async def shot(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


application = Bare.as_asgi()
