import asyncio
import math
import time

import pytest
from django.db import OperationalError

from core.limiter import Limiter
from core.refusal import NotFound, TryAgain
from sockets import admission


def test_those_who_are_stuck_make_way_but_only_for_so_many():
    async def crowd():
        gate, inside = Limiter(1, hold_seconds=0, wait_seconds=0.5, most=3), []
        freed = asyncio.Event()

        async def come(number):
            async with gate.passage():
                inside.append(number)
                await freed.wait()

        comers = [asyncio.create_task(come(number)) for number in range(4)]
        with pytest.raises(TryAgain):
            await comers.pop()
        freed.set()
        await asyncio.gather(*comers, *map(come, range(4, 8)))
        return inside

    assert asyncio.run(crowd()) == [0, 1, 2, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("error", "is_kept_out"), [(OperationalError, True), (TryAgain, True), (NotFound, False)]
)
def test_a_socket_is_kept_out_only_if_the_fault_is_the_servers(monkeypatch, error, is_kept_out):
    async def knock():
        async with admission.passage():
            raise error

    monkeypatch.setattr(admission, "_refused_at", -math.inf)
    before = time.monotonic()
    with pytest.raises(error):
        asyncio.run(knock())
    assert admission.has_kept_out(since=before) is is_kept_out
    assert not admission.has_kept_out(since=time.monotonic())
