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


def test_a_server_is_not_sent_its_own_message_unless_another_listens_too(redis):
    async def heard():
        own, other = (PipeliningLayer([{"address": redis.url}]) for _ in range(2))
        here, there = await own.new_channel(), await other.new_channel()
        await own.regroup(here, joined=["mine", "both", "left"], left=[])
        await own.regroup(here, joined=[], left=["left"])
        await other.regroup(there, joined=["both", "left"], left=[])
        for layer, channel in ((own, here), (other, there)):
            await layer.send(channel, {"to": "all are joined"})
            await layer.receive(channel)
        groups = ("mine", "left", "both")
        await own.group_send_all(((group, {"to": group}) for group in groups), also_here=False)
        order = [(own, here), (other, there), (other, there)]
        messages = [(await layer.receive(channel))["to"] for layer, channel in order]
        await asyncio.gather(own.flush(), other.flush())
        return messages

    assert asyncio.run(asyncio.wait_for(heard(), 20)) == ["both", "left", "both"]
