"""The front page and the leaderboard for visitors, against the released commit."""

import asyncio
import gzip
import re
import statistics
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import history
from benchmarks.figures import spread, target
from benchmarks.rig import Rig
from tools.programs import path_of
from tools.stack import Portal

ROOT = Path(__file__).resolve().parents[1]
RELEASED = (ROOT / "tests/upgrade/formats/1/commit.txt").read_text().strip()
PAGES = {"front page": "/", "leaderboard": "/leaderboard/"}
PLAYERS = 1000
VISITORS = 16
ROUNDS = 3
SECONDS = 3
TIMES = 4


async def run(rig: Rig) -> None:
    archive = subprocess.run([path_of("git"), "archive", RELEASED], cwd=ROOT, capture_output=True)
    if archive.returncode:
        target("visitors' pages", f"not measured, as git does not have {RELEASED[:7]}", False)
        return
    with TemporaryDirectory() as source:
        subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
        released = rig.portal("released")
        # Its own code and static files, on the same libraries.
        released.env |= {"PYTHONPATH": source, "PORTAL_DATA_DIR": str(released.folder / "data")}
        with released, rig.portal("visitors") as current:
            for server in (released, current):
                history.fill(server, "history.sql", "lobby.sql", players=PLAYERS)
            for name, path in PAGES.items():
                await _compare(name, path, released, current)


async def _compare(name: str, path: str, *servers: Portal) -> None:
    alone = [await _requests_a_second(server, path, visitors=1) for server in servers]
    rounds = [
        [await _requests_a_second(server, path, VISITORS) for server in servers]
        for _ in range(ROUNDS)
    ]
    before, now = zip(*rounds, strict=True)
    times = statistics.median(now) / statistics.median(before)
    target(
        f"{name} for {VISITORS} visitors, {TIMES} times the release's requests a second",
        f"{spread(now)} against {spread(before)}, {times:.1f} times",
        times >= TIMES,
    )
    print(f"  for one visitor, who shares no page: {alone[1]:.0f} against {alone[0]:.0f}")


async def _requests_a_second(server: Portal, path: str, visitors: int) -> float:
    """Each asks again when answered, with no cookie. httpx would be slower than the server."""
    request = f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n".encode()

    async def visit(seconds: float) -> int:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        count, until = 0, time.perf_counter() + seconds
        while count == 0 or time.perf_counter() < until:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?i)content-length: (\d+)", head)
            if not head.startswith(b"HTTP/1.1 200") or length is None:
                raise RuntimeError(head.decode())
            body = await reader.readexactly(int(length[1]))
            count += 1
        writer.close()
        if gzip.decompress(body).count(b'href="/players/p') < 25:
            raise RuntimeError(f"{path} does not list the players")
        return count

    await asyncio.gather(*(visit(0) for _ in range(visitors)))  # Templates and connections.
    began = time.perf_counter()
    counts = await asyncio.gather(*(visit(SECONDS) for _ in range(visitors)))
    return sum(counts) / (time.perf_counter() - began)
