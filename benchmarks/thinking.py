"""Whether long thought slows people's matches, and whether a busy machine starves it."""

import asyncio
import json
import os
import statistics
import sys
import time
from contextlib import ExitStack

import httpx

from battleship.actions.fleets import place
from battleship.computer.levels import Level
from battleship.models import StoredAnalysis
from battleship.rules.battle import Mode
from battleship.rules.board import Board
from battleship.rules.grid import CELLS
from benchmarks.contenders import FLEET, SHOTS_A_MATCH, at_a_steady_rate, close_all, open_socket
from benchmarks.figures import percentile, spread, target
from benchmarks.players import open_matches, signed_in
from benchmarks.rig import Rig
from core import clock
from matches.actions import seats
from matches.models import Match
from matches.rules.options import Options
from tools.stack import Service

REPEATS = 3
COMPUTER_MATCHES = 10
SPIN = "import time\nwhile time.process_time() < 300: pass"


async def run(rig: Rig) -> None:
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=120) as http:
        await _measure(rig, http)


async def _measure(rig: Rig, http: httpx.AsyncClient) -> None:
    with rig.production("thinking") as (server, _):
        done = {"shots": 0, "analyses": 0}

        async def people() -> float:
            """The 99th percentile of three whole matches, 25 shots a second in all."""
            pairs = await open_matches(server.url, 3)
            delays = await at_a_steady_rate(pairs, SHOTS_A_MATCH, 3 / 25)
            await close_all(pairs)
            return percentile(delays, 99)

        async def against_the_computer(code: str, cookie: str) -> None:
            targets = iter(CELLS)
            async with await open_socket(server.url, f"/ws/matches/{code}/", cookie) as socket:
                async for frame in socket:
                    if json.loads(frame).get("turn") == 0:
                        await socket.send(json.dumps({"type": "fire", "cell": str(next(targets))}))
                        done["shots"] += 1

        async def analyse(code: str) -> None:
            while True:
                await _seconds_to_analyse(http, server.url, code)
                done["analyses"] += 1

        quiet, busy = [], []
        for _repeat in range(REPEATS):
            quiet.append(await people())
            played = Match.objects.filter(ending="sunk", computer="").latest("pk").code
            work = [against_the_computer(*_computer_match()) for _ in range(COMPUTER_MATCHES)]
            tasks = [asyncio.create_task(each) for each in (*work, analyse(played))]
            await asyncio.sleep(2)  # Until all are under way.
            busy.append(await people())
            for task in tasks:
                if task.done():
                    task.result()
                task.cancel()
            await asyncio.sleep(3)  # Until the last analysis has ended.

        alone, crowded = [], []
        for _repeat in range(REPEATS):
            alone.append(await _seconds_to_analyse(http, server.url, played))
            with ExitStack() as spinning:
                for _core in range(os.cpu_count() or 1):
                    spinning.enter_context(Service([sys.executable, "-c", SPIN]))
                crowded.append(await _seconds_to_analyse(http, server.url, played))

    ratio = statistics.median(busy) / statistics.median(quiet)
    target(
        "99th percentile beside ten computers and an analysis, within a factor of two",
        f"{spread(busy, 1)} ms against {spread(quiet, 1)} ms, {ratio:.2f} times"
        f" (beside {done['shots']} computer shots and {done['analyses']} analyses)",
        ratio <= 2,
    )
    ratio = statistics.median(crowded) / statistics.median(alone)
    target(
        "an analysis while other programs keep every core busy, within a factor of ten",
        f"{spread(crowded, 1)} s against {spread(alone, 1)} s, {ratio:.1f} times",
        ratio <= 10,
    )


async def _seconds_to_analyse(http: httpx.AsyncClient, url: str, code: str) -> float:
    StoredAnalysis.objects.filter(match__code=code).delete()
    asked = time.perf_counter()
    (await http.get(f"{url}/matches/{code}/analysis/")).raise_for_status()
    return time.perf_counter() - asked


def _computer_match() -> tuple[str, str]:
    [(user, cookie)], now = signed_in(1), clock.now()
    code = seats.challenge_computer(
        user_id=user.pk,
        level=Level.HARD,
        now=now,
        options=Options(mode=Mode.CLASSIC, board=Board.STANDARD),
    )
    place(code=code, user_id=user.pk, ships=FLEET, now=now)
    return code, cookie
