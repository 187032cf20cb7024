"""Memory over 10,000 connects and disconnects."""

import asyncio
import time

from benchmarks.contenders import open_socket
from benchmarks.figures import target
from benchmarks.players import started_matches
from benchmarks.rig import Rig, kilobytes

CALLERS = 10
WARM_UP = 2_000
CONNECTS = 10_000


async def run(rig: Rig) -> None:
    with rig.production("churn") as (server, _):
        matches = started_matches(CALLERS)

        async def come_and_go(code: str, cookies: list[str], times: int) -> None:
            for visit in range(times):
                cookie = [*cookies, ""][visit % 3]
                async with await open_socket(server.url, f"/ws/matches/{code}/", cookie) as socket:
                    await socket.recv()

        sizes, began = [], time.perf_counter()
        for connects in (WARM_UP, CONNECTS):
            await asyncio.gather(*(come_and_go(*match, connects // CALLERS) for match in matches))
            sizes.append(kilobytes(server) / 1000)
        before, after = sizes
        print(f"  {(WARM_UP + CONNECTS) / (time.perf_counter() - began):.0f} connects a second")
        target(
            "memory, flat over 10,000 connects (within 5%)",
            f"{before:.0f} MB, then {after:.0f} MB",
            after <= 1.05 * before,
        )
