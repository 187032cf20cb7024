"""What `make run` holds by itself: SQLite, and no other process."""

import json
import re
import sqlite3
from contextlib import closing

from battleship.perspective import ship_view
from benchmarks.contenders import FLEET, PortalPair, at_a_steady_rate, close_all, open_socket
from benchmarks.entrants import Browser
from benchmarks.figures import percentile, target
from benchmarks.rig import Rig
from tools.stack import Portal

MATCHES = 200
SHOTS_EACH = 15
SECONDS_APART = 2


async def run(rig: Rig) -> None:
    with Portal(PORTAL_RATE_LIMITS="off") as server:
        pairs = [await _match_by_forms(server.url, number) for number in range(MATCHES)]
        delays = await at_a_steady_rate(pairs, SHOTS_EACH, SECONDS_APART)
        with closing(sqlite3.connect(server.folder / "data/portal.sqlite3")) as database:
            rows = database.execute("SELECT shots FROM battleship_match")
            stored = sum(len(re.findall("[A-J]", shots)) for (shots,) in rows)
        await close_all(pairs)
    target(
        "`make run` alone, 200 matches with nothing lost",
        f"{len(delays)} shots shown, {stored} stored;"
        f" median {percentile(delays, 50):.1f} ms, p99 {percentile(delays, 99):.1f} ms",
        stored == MATCHES * SHOTS_EACH,
    )


async def _match_by_forms(url: str, number: int) -> PortalPair:
    cookies = []
    for seat in range(2):
        browser, password = Browser(url), "a long tide"
        async with browser.http:
            await browser.visit("/accounts/login/")
            await browser.post(
                "/accounts/signup/",
                username=f"p{number}-{seat}",
                password1=password,
                password2=password,
            )
            if seat == 0:
                path = await browser.post(
                    "/matches/new/", mode="classic", turn_seconds=300, min_points=0, max_points=4000
                )
            else:
                await browser.post(f"{path}join/")
            cookies.append(f"sessionid={browser.http.cookies['sessionid']}")

    place = json.dumps({"type": "place", "ships": list(map(ship_view, FLEET))})
    for cookie, frames, sign in [
        (cookies[1], [place], '"placed":true'),
        (cookies[0], [place, '{"type":"start"}'], '"playing"'),
    ]:
        async with await open_socket(url, f"/ws{path}", cookie) as socket:
            for frame in frames:
                await socket.send(frame)
            while sign not in str(await socket.recv()):
                pass
    return await PortalPair.open(url, path.split("/")[2], cookies)
