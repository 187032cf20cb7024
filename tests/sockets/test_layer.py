import asyncio

from channels_redis.pubsub import RedisPubSubChannelLayer

from sockets.layer import PipeliningLayer


def test_a_batch_reaches_its_groups_in_order_as_single_sends_would(redis):
    async def heard():
        hosts = [{"address": redis.url}]
        sender, listener = PipeliningLayer(hosts), RedisPubSubChannelLayer(hosts=hosts)
        channel = await listener.new_channel()
        await listener.group_add("even", channel)
        await listener.group_send("even", {"n": "joined"})
        await listener.receive(channel)
        await sender.group_send_all(("odd" if n % 2 else "even", {"n": n}) for n in range(1000))
        numbers = [(await listener.receive(channel))["n"] for _ in range(500)]
        await listener.flush()
        return numbers

    assert asyncio.run(asyncio.wait_for(heard(), 20)) == list(range(0, 1000, 2))
