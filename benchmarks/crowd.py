"""A thousand live matches, and then a thousand turns that run out together."""

import asyncio
import time

from battleship import table
from battleship.models import Match, Visit
from benchmarks.contenders import at_a_steady_rate, close_all
from benchmarks.figures import percentile, target
from benchmarks.players import open_matches
from benchmarks.rig import Rig, kilobytes
from sockets import clock
from tools.stack import eventually

MATCHES = 1000
FEW = 10
SHOTS_EACH = 4
SECONDS_APART = 10


async def run(rig: Rig) -> None:
    with rig.production("crowd") as (server, _):
        few = await open_matches(server.url, FEW)
        # Ten matches at the crowd's own pace would give too few shots for a 99th percentile.
        alone = percentile(await at_a_steady_rate(few, 40, 0.5), 99)
        before = kilobytes(server)
        crowd = await open_matches(server.url, MATCHES)
        delays = await at_a_steady_rate(crowd, SHOTS_EACH, SECONDS_APART)
        memory = (kilobytes(server) - before) / (2 * MATCHES)
        stored = sum(
            len(table.read(code).battle.shots)
            for code in Match.objects.values_list("code", flat=True)
        )
        shown = sum(pair.shots for pair in (*few, *crowd))
        dropped = sum(socket.close_code is not None for pair in crowd for socket in pair.sockets)
        crowded = percentile(delays, 99)

        target(
            "1,000 matches, nothing lost or dropped",
            f"{shown} shots shown, {stored} stored, {dropped} sockets dropped",
            (stored, dropped) == (shown, 0),
        )
        target(
            "their 99th percentile, at most 5 times that of 10",
            f"{crowded:.1f} ms against {alone:.1f} ms, {crowded / alone:.1f} times"
            f" (median {percentile(delays, 50):.1f} ms)",
            crowded <= 5 * alone,
        )
        target("memory, at most 100 KB a socket", f"{memory:.0f} KB", memory <= 100)
        await close_all([*few, *crowd])
        eventually(lambda: not Visit.objects.exists(), 120)
        await _expire_together()


async def _expire_together() -> None:
    due = clock.now().play + 3000
    Match.objects.update(turn_began_ms=due - 300_000, due_ms=due)
    await asyncio.sleep(3)
    began = time.perf_counter()
    eventually(lambda: not Match.objects.filter(due_ms=due).exists(), 120)
    seconds = time.perf_counter() - began
    target(
        "1,000 turns that expire together, passed within 3 sweeps (3 s)",
        f"{seconds:.1f} s",
        seconds <= 3,
    )
