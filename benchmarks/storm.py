"""A server stops, and its 2,000 pages come at once to another, where ten matches are in play."""

import asyncio
import multiprocessing
import time

from benchmarks import returning
from benchmarks.contenders import at_a_steady_rate
from benchmarks.figures import percentile, target
from benchmarks.players import open_matches, started_matches
from benchmarks.rig import Rig
from tools.stack import BIN, Portal

MATCHES = 1000
SECONDS = 10
SECONDS_APART = 0.25


async def run(rig: Rig) -> None:
    with rig.production("storm") as (server, _), Portal(BIN / "portal", **server.env) as doomed:
        pages = [(code, each) for code, cookies in started_matches(MATCHES) for each in cookies]
        shots = round(SECONDS / SECONDS_APART)
        pairs = await open_matches(server.url, 10)
        usual = percentile(await at_a_steady_rate(pairs, shots, SECONDS_APART), 99)
        processes = multiprocessing.get_context("spawn")
        pipe, far_end = processes.Pipe()
        crowd = processes.Process(
            target=returning.run, args=(doomed.url, server.url, pages, far_end), daemon=True
        )
        crowd.start()
        far_end.close()
        await asyncio.to_thread(pipe.recv)
        await asyncio.sleep(5)
        assert doomed.process is not None
        doomed.process.kill()
        began = time.monotonic()
        delays = await at_a_steady_rate(pairs, shots, SECONDS_APART)
        back, at = await asyncio.to_thread(pipe.recv)
        pipe.send(None)
        crowd.join()
    target(
        f"all back within {SECONDS} s",
        f"{back} in {at - began:.1f} s",
        back == len(pages) and at - began <= SECONDS,
    )
    meanwhile = percentile(delays, 99)
    target(
        "others' 99th percentile meanwhile, at most 10 times the usual",
        f"{meanwhile:.0f} ms against {usual:.1f} ms, {meanwhile / usual:.1f} times"
        f" (median {percentile(delays, 50):.0f} ms)",
        meanwhile <= 10 * usual,
    )
