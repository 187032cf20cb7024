"""Players of Trencadís, who move as fast as they are answered."""

import asyncio
import time
from random import Random

from websockets.asyncio.client import ClientConnection

from benchmarks.contenders import SHOTS_A_MATCH, Pair, open_socket
from benchmarks.players import signed_in
from core import clock
from trencadis.actions import games
from trencadis.rules.board import MOVES

_random = Random(0)


async def shifts_a_second(url: str, players: int) -> float:
    sockets = []
    for user, cookie in signed_in(players):
        code = games.start_free_play(user_id=user.pk, now=clock.now()).code
        sockets.append(await open_socket(url, f"/ws/trencadis/{code}/", cookie))
        await sockets[-1].recv()
    began = time.perf_counter()
    await asyncio.gather(*map(_play, sockets))
    seconds = time.perf_counter() - began
    await asyncio.gather(*(socket.close() for socket in sockets))
    return players * SHOTS_A_MATCH / seconds


async def _play(socket: ClientConnection) -> None:
    for n in range(1, SHOTS_A_MATCH + 1):
        await socket.send(f'{{"type":"shift","n":{n},"move":"{_random.choice(MOVES).name}"}}')
        await Pair.await_frame(socket, f'"moves":{n},')
