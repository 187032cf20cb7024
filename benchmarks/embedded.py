"""What `make run` holds by itself: SQLite, and no other process."""

import json
import sqlite3
import statistics
from contextlib import closing
from functools import partial

from benchmarks.contenders import PortalPair, at_a_steady_rate, close_all
from benchmarks.figures import percentile, spread, target
from benchmarks.references import HERE, boardgame_io
from benchmarks.rig import Rig
from benchmarks.shots import MATCHES as AT_FULL_SPEED
from benchmarks.shots import Contender, peer_pairs, saturate
from tools.stack import Portal

MATCHES = 1000
SHOTS_EACH = 4
SECONDS_APART = 10
REPEATS = 3


async def run(rig: Rig) -> None:
    with Portal(PORTAL_RATE_LIMITS="off", PYTHONPATH=HERE.parent) as server:
        await _hold_a_crowd(server)
        with boardgame_io(rig, "peer_embedded") as peer:
            contenders = [
                Contender("portal", [server], partial(_open_matches, server)),
                Contender("boardgame.io", [peer], partial(peer_pairs, peer.url)),
            ]
            rates = [
                [(await saturate(each, AT_FULL_SPEED))[0] for each in contenders]
                for _ in range(REPEATS)
            ]
    ours, theirs = zip(*rates, strict=True)
    ratio = statistics.median(ours) / statistics.median(theirs)
    target(
        "`make run` alone, at least boardgame.io's shots a second",
        f"{spread(ours)} against {spread(theirs)}, {ratio:.2f} times",
        ratio >= 1,
    )


async def _hold_a_crowd(server: Portal) -> None:
    pairs = await _open_matches(server, MATCHES)
    delays = await at_a_steady_rate(pairs, SHOTS_EACH, SECONDS_APART)
    with closing(sqlite3.connect(server.folder / "data/portal.sqlite3")) as database:
        rows = database.execute("SELECT shots FROM battleship_match")
        stored = sum(len(shots.split()) // 3 for (shots,) in rows)
    await close_all(pairs)
    target(
        f"`make run` alone, {MATCHES:,} matches with nothing lost",
        f"{len(delays)} shots shown, {stored} stored;"
        f" median {percentile(delays, 50):.1f} ms, p99 {percentile(delays, 99):.1f} ms",
        stored == MATCHES * SHOTS_EACH,
    )


async def _open_matches(server: Portal, count: int) -> list[PortalPair]:
    """This process is set up for PostgreSQL, so another writes them."""
    script = (
        "import json; from benchmarks.players import started_matches;"
        f"print(json.dumps(started_matches({count})))"
    )
    matches = json.loads(server.run("shell", "--no-imports", "--command", script))
    return await PortalPair.open_all(server.url, matches)
