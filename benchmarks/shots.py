"""The portal beside boardgame.io, the floor and format 2: throughput, CPU, delay and memory."""

import asyncio
import itertools
import json
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import httpx

from benchmarks import released
from benchmarks.contenders import (
    SHOTS_A_MATCH,
    FloorPair,
    Pair,
    PeerPair,
    PortalPair,
    at_a_steady_rate,
    close_all,
)
from benchmarks.figures import percentile, spread, target
from benchmarks.players import open_matches
from benchmarks.references import boardgame_io, floor_beside
from benchmarks.rig import Rig, cpu_seconds, kilobytes
from benchmarks.shifts import shifts_a_second
from tools.stack import BIN, Portal, Service, eventually

MATCHES = 50
REPEATS = 5
STEADY_RATE = 100
IDLE_MATCHES = 500
CLOSE_REPEATS = 15
"""For two that differ by less than the machine does from minute to minute."""


@dataclass
class Contender:
    name: str
    services: Sequence[Service]
    """The one that holds the sockets comes first."""
    open: Callable[[int], Awaitable[Sequence[Pair]]]
    broadcasts: Callable[[], int] | None = None
    """How many have reached Redis so far, if it uses Redis."""
    figures: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def median(self, figure: str) -> float:
        return statistics.median(self.figures[figure])


async def run(rig: Rig) -> None:
    with rig.production("shots") as (server, services):
        floor, peer = floor_beside(server), boardgame_io(rig, "peer")
        numbers = itertools.count()

        async def open_floor(count: int) -> list[Pair]:
            return [await FloorPair.open(floor.url, next(numbers)) for _ in range(count)]

        with floor, peer:
            await _compare(
                Contender("portal", services, partial(open_matches, server.url), rig.broadcasts),
                Contender("boardgame.io", [peer, rig.postgres], partial(peer_pairs, peer.url)),
                Contender("floor", [floor, rig.postgres, rig.redis], open_floor, rig.broadcasts),
                partial(shifts_a_second, server.url),
                on_disk=not rig.is_in_memory,
            )
        with Portal(BIN / "portal", **server.env) as other:
            await _across_servers(server.url, other.url)
    await _beside_format_2(rig)


async def peer_pairs(url: str, count: int) -> list[Pair]:
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        return [await PeerPair.open(url, http) for _ in range(count)]


async def _compare(
    portal: Contender,
    peer: Contender,
    floor: Contender,
    shift: Callable[[int], Awaitable[float]],
    *,
    on_disk: bool,
) -> None:
    contenders, shifts = [portal, peer, floor], []
    for contender in contenders:
        await _weigh(contender)
        await saturate(contender, 10)  # To warm it up.
    for repeat in range(REPEATS):
        for contender in contenders[repeat % 3 :] + contenders[: repeat % 3]:
            rate, cpu = await saturate(contender, MATCHES)
            delays = await _steady_delays(await contender.open(MATCHES))
            measured = {
                "rate": rate,
                "cpu": cpu,
                "median": percentile(delays, 50),
                "p99": percentile(delays, 99),
            }
            print(f"  {contender.name}, repeat {repeat + 1}: {rate:.0f} shots/s", file=sys.stderr)
            for name, value in measured.items():
                contender.figures[name].append(value)
        shifts.append(await shift(MATCHES))

    for contender in contenders:
        figures = contender.figures
        print(
            f"  {contender.name}: {spread(figures['rate'])} shots/s,"
            f" {spread(figures['cpu'], 2)} ms CPU a shot;"
            f" at {STEADY_RATE}/s median {spread(figures['median'], 1)} ms,"
            f" p99 {spread(figures['p99'], 1)} ms;"
            f" {figures['memory'][0]:.0f} KB a socket"
        )
    of_peer, of_floor = (portal.median("rate") / other.median("rate") for other in (peer, floor))
    median, p99 = (portal.median(delay) / peer.median(delay) for delay in ("median", "p99"))
    of_shots = statistics.median(shifts) / portal.median("rate")
    print(f"  the portal makes {of_floor:.2f} of the floor's shots a second")
    target("shots a second, at least 6 times boardgame.io's", f"{of_peer:.2f} times", of_peer >= 6)
    if on_disk:
        target("median delay, at most 1.3 times its", f"{median:.2f} times", median <= 1.3)
    else:
        target("99th percentile, at most its", f"{p99:.2f} times", p99 <= 1)
    target(
        "Trencadís moves a second, at least half the shots",
        f"{spread(shifts)}, {of_shots:.2f} times",
        of_shots >= 0.5,
    )


async def saturate(contender: Contender, matches: int) -> tuple[float, float]:
    """Whole matches, as fast as they go. Returns shots a second, and milliseconds of CPU a shot."""

    async def play(pair: Pair) -> None:
        for _ in range(SHOTS_A_MATCH):
            await pair.fire()

    pairs = await contender.open(matches)
    shots, count = matches * SHOTS_A_MATCH, contender.broadcasts
    sent_before = count() if count else 0
    cpu, began = cpu_seconds(contender.services), time.perf_counter()
    await asyncio.gather(*map(play, pairs))
    if count:  # A shot is not done while its broadcast to other servers is still waiting.
        eventually(lambda: count() - sent_before >= shots, 60)
    seconds, cpu = time.perf_counter() - began, cpu_seconds(contender.services) - cpu
    await close_all(pairs)
    return shots / seconds, 1000 * cpu / shots


async def _steady_delays(pairs: Sequence[Pair]) -> list[float]:
    """Twenty shots in each match at the steady rate. The sockets are then closed."""
    delays = await at_a_steady_rate(pairs, 20, len(pairs) / STEADY_RATE)
    await close_all(pairs)
    return delays


async def _across_servers(url: str, other_url: str) -> None:
    _warm_up, *runs = [
        await _steady_delays(await open_matches(url, MATCHES, guests_at=other_url))
        for _ in range(1 + REPEATS)
    ]
    median, p99 = ([percentile(delays, rank) for delays in runs] for rank in (50, 99))
    print(
        f"  portal, opponents on different servers: at {STEADY_RATE}/s"
        f" median {spread(median, 1)} ms, p99 {spread(p99, 1)} ms"
    )


async def _beside_format_2(rig: Rig) -> None:
    with released.both(rig, "beside") as servers:
        both = [Contender(each.url, [each], _own_matches(each), rig.broadcasts) for each in servers]
        for repeat in range(1 + CLOSE_REPEATS):
            for contender in both[:: 1 if repeat % 2 else -1]:
                await asyncio.sleep(1)  # For the other to tidy up after its sockets.
                rate, _ = await saturate(contender, MATCHES)
                contender.figures["ms"].append(1000 * 1000 / rate)
    before, now = (contender.figures["ms"][1:] for contender in both)  # The first warms it up.
    released.judge("a thousand shots", before, now, at_most=1)


def _own_matches(server: Portal) -> Callable[[int], Awaitable[Sequence[Pair]]]:
    """Written by the server's own code, as the two have different tables."""
    count = MATCHES * (1 + CLOSE_REPEATS)
    script = f"import json, benchmarks.players as p; print(json.dumps(p.started_matches({count})))"
    started = iter(json.loads(server.run("shell", "-v", "0", "-c", script).splitlines()[-1]))
    return lambda some: PortalPair.open_all(server.url, list(itertools.islice(started, some)))


async def _weigh(contender: Contender) -> None:
    """While it is new: later it would fill memory that play had freed, and seem to need none."""
    await close_all(await contender.open(10))
    before = kilobytes(contender.services[0])
    pairs = await contender.open(IDLE_MATCHES)
    contender.figures["memory"].append(
        (kilobytes(contender.services[0]) - before) / (2 * IDLE_MATCHES)
    )
    await close_all(pairs)
