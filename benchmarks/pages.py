"""The lobby under 500 watchers, and the weight of a first visit."""

import asyncio
import re
import time
from urllib.parse import urljoin

import httpx

from benchmarks.contenders import open_socket
from benchmarks.figures import target
from benchmarks.players import signed_in, started_matches
from benchmarks.rig import Rig
from core import clock
from matches.actions import seats
from matches.rules.options import Options
from trencadis.actions import games

WATCHERS = 500
BURST = 30


async def run(rig: Rig) -> None:
    with rig.production("pages") as (server, _):
        await _watch_the_lobby(server.url)
        [(code, cookies)] = started_matches(1)
        [(user, cookie)] = signed_in(1)
        level = games.start_level(user_id=user.pk, number=1, now=clock.now())
        for name, path, caller in [
            ("match", f"/matches/{code}/", cookies[0]),
            ("level", level.get_absolute_url(), cookie),
        ]:
            size, all_kept = _first_visit(server.url + path, caller)
            target(
                f"first visit to a {name}, under 150 KB and cached for good",
                f"{size:.0f} KB",
                size < 150 and all_kept,
            )


async def _watch_the_lobby(url: str) -> None:
    """That a change is rendered once a language is a test. This shows what watchers receive."""
    hosts = [user for user, _ in signed_in(BURST)]
    languages = [f"django_language={language}" for language in ("en", "es", "ca")]
    sockets = [await open_socket(url, "/ws/lobby/", languages[n % 3]) for n in range(WATCHERS)]
    for socket in sockets:
        await socket.recv()
    began = time.perf_counter()
    codes = [seats.create(user_id=host.pk, options=Options(), now=clock.now()) for host in hosts]
    print(f"  {(time.perf_counter() - began) * 1000 / BURST:.0f} ms to open a match")
    counts = []
    for socket in sockets:
        counts.append(1)
        while codes[-1] not in str(await asyncio.wait_for(socket.recv(), 30)):
            counts[-1] += 1
        await socket.close()
    target(
        "500 lobby watchers, bursts merged",
        f"{BURST} changes reached each in at most {max(counts)} frames",
        max(counts) < BURST / 3,
    )


def _first_visit(page: str, cookie: str) -> tuple[float, bool]:
    """Kilobytes on the wire, in Spanish, and whether every static file may be kept for good."""
    headers = {"Cookie": cookie, "Accept-Encoding": "gzip", "Accept-Language": "es"}
    size, all_kept = 0, True
    wanted = [page]
    with httpx.Client(trust_env=False, headers=headers) as http:
        for url in wanted:
            response = http.get(url).raise_for_status()
            size += response.num_bytes_downloaded + sum(
                len(k) + len(v) + 4 for k, v in response.headers.raw
            )
            all_kept &= url == page or "immutable" in response.headers["cache-control"]
            links = re.findall(
                r'(?:href=|src=|from |import )"([^"]+\.(?:css|js|svg|png))"', response.text
            )
            wanted += {urljoin(url, link) for link in links}.difference(wanted)
    return size / 1000, all_kept
