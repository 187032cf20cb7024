"""The channel layer on Redis."""

from collections.abc import Iterable
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from channels_redis.utils import create_pool
from redis.asyncio import Redis


class PipeliningLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """`group_send` waits for Redis after each message, and falls behind a busy server."""

    def __init__(self, hosts: list[dict[str, Any]], prefix: str = "asgi") -> None:
        super().__init__(hosts=hosts, prefix=prefix)
        [host] = hosts
        self._publisher = Redis(connection_pool=create_pool(host))

    async def group_send_all(self, messages: Iterable[tuple[str, dict[str, Any]]]) -> None:
        """Send each message to its group, in one round trip. Call it from one loop only."""
        async with self._publisher.pipeline(transaction=False) as pipeline:
            for group, message in messages:
                pipeline.publish(self._get_group_channel_name(group), self.serialize(message))
            await pipeline.execute()
