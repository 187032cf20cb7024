"""The channel layer on Redis."""

from collections.abc import Collection, Iterable, Set
from typing import Any

from channels_redis.pubsub import RedisPubSubChannelLayer
from channels_redis.utils import create_pool
from redis.asyncio import Redis

_PUBLISH = """
for at = 1, #ARGV, 3 do
    if redis.call("PUBSUB", "NUMSUB", ARGV[at])[2] > tonumber(ARGV[at + 1]) then
        redis.call("PUBLISH", ARGV[at], ARGV[at + 2])
    end
end
"""


class PipeliningLayer(RedisPubSubChannelLayer):  # type: ignore[misc]
    """`group_send` waits for Redis after each message, and falls behind a busy server."""

    def __init__(self, hosts: list[dict[str, Any]], prefix: str = "asgi") -> None:
        super().__init__(hosts=hosts, prefix=prefix)
        [host] = hosts
        self._publish = Redis(connection_pool=create_pool(host)).register_script(_PUBLISH)

    async def group_send_all(
        self, messages: Iterable[tuple[str, dict[str, Any]]], *, also_here: bool = True
    ) -> None:
        """Send each message to its group, in one command. Call it from one loop only.

        Without `also_here`, one is dropped if its group has no listener but this process.
        """
        layer = self._get_layer()
        arguments: list[Any] = []
        for group, message in messages:
            name = layer._get_group_channel_name(group)
            own = 0 if also_here else int(name in layer.groups)
            arguments += [name, own, self.serialize(message)]
        await self._publish(args=arguments)

    async def regroup(self, channel: str, joined: Collection[str], left: Collection[str]) -> None:
        """For a process's one channel. `group_add` sends Redis a command for each group."""
        layer = self._get_layer()
        [shard] = layer._shards
        new, old = ([*map(layer._get_group_channel_name, each)] for each in (joined, left))
        async with shard._lock:
            if new:
                layer.groups |= {name: {channel} for name in new}
                await shard._pubsub.subscribe(*new)
            if old := [name for name in old if layer.groups.pop(name, None)]:
                await shard._pubsub.unsubscribe(*old)


async def regroup(layer: Any, channel: str, *, joined: Set[str], left: Set[str]) -> None:
    if isinstance(layer, PipeliningLayer):
        await layer.regroup(channel, joined, left)
        return
    for group in joined:
        await layer.group_add(group, channel)
    for group in left:
        await layer.group_discard(group, channel)
