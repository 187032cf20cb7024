"""The example bots in an arena, and people's shots beside a crowd of waiting requests."""

import asyncio
import statistics
import sys
from contextlib import ExitStack
from secrets import token_hex

import httpx
from django.conf import settings
from django.utils import timezone

from accounts.actions import programs
from benchmarks.contenders import SHOTS_A_MATCH, at_a_steady_rate, close_all
from benchmarks.figures import percentile, spread, target
from benchmarks.players import open_matches, signed_in
from benchmarks.rig import Rig
from core import clock
from events.actions import organising
from events.actions.change import read
from matches.actions import seats
from matches.models import Match
from matches.rules.options import Options
from sockets.models import Visit
from tools.stack import Service

ENTRANTS, WAITING, REPEATS = 16, 500, 3
WAIT_SECONDS = 25


async def run(rig: Rig) -> None:
    with rig.production("bots") as (server, _):
        await _an_arena(server.url)
        await _beside_waiting_requests(server.url)


def _new_bot() -> tuple[int, str]:
    bot, token = programs.make_bot(name=f"b{token_hex(8)}", owner=None, at=timezone.now())
    return bot.pk, token


async def _an_arena(url: str) -> None:
    [(teacher, _)] = signed_in(1)
    terms = organising.Terms("Bots", minutes=1, board="standard", rated=True, bots=True)
    code = organising.create(organiser=teacher, terms=terms, now=clock.now()).code
    command = [sys.executable, settings.EXAMPLE_BOT, url, "event", code]
    with ExitStack() as running:
        bots = [
            running.enter_context(Service(command, env={"PORTAL_TOKEN": _new_bot()[1]}))
            for _ in range(ENTRANTS)
        ]
        while read(code).headcount < ENTRANTS:
            await asyncio.sleep(0.2)
        organising.start(code=code, by=teacher.pk, now=clock.now())
        exits = [await asyncio.to_thread(bot.process.wait) for bot in bots if bot.process]
    endings = list(Match.objects.filter(event_code=code).values_list("ending", flat=True))
    fewest = min(row["shown"]["played"] for row in read(code).standings)
    target(
        f"{ENTRANTS} example bots finish an arena",
        f"{exits.count(0)} ended well; {endings.count('sunk')} of {len(endings)} matches were"
        f" played out, at least {fewest} each",
        exits.count(0) == ENTRANTS and set(endings) == {"sunk"} and fewest > 0,
    )


async def _beside_waiting_requests(url: str) -> None:
    """Each bot waits at a match of its own, and asks again whenever its 25 s are up."""
    tables = []
    for user_id, token in (_new_bot() for _ in range(WAITING)):
        options = Options(turn_seconds=24 * 60 * 60, private=True)
        tables.append((seats.create(user_id=user_id, options=options, now=clock.now()), token))
    places = [f"match.{code}" for code, _ in tables]
    quiet, busy = [], []
    for _repeat in range(REPEATS):
        while Visit.objects.filter(place__in=places).exists():
            await asyncio.sleep(1)
        quiet.append(await _people(url))
        waiting = []
        for code, token in tables:
            waiting.append(asyncio.create_task(_keep_waiting(url, code, token)))
            await asyncio.sleep(WAIT_SECONDS / WAITING)
        busy.append(await _people(url))
        assert Visit.objects.filter(place__in=places).count() == WAITING
        for task in waiting:
            if task.done():
                task.result()
            task.cancel()
    ratio = statistics.median(busy) / statistics.median(quiet)
    target(
        f"99th percentile beside {WAITING} waiting requests, within a factor of two",
        f"{spread(busy, 1)} ms against {spread(quiet, 1)} ms, {ratio:.2f} times",
        ratio <= 2,
    )


async def _people(url: str) -> float:
    """The 99th percentile of five whole matches, 50 shots a second in all."""
    pairs = await open_matches(url, 5)
    delays = await at_a_steady_rate(pairs, SHOTS_A_MATCH, 5 / 50)
    await close_all(pairs)
    return percentile(delays, 99)


async def _keep_waiting(url: str, code: str, token: str) -> None:
    headers, version = {"Authorization": f"Bearer {token}"}, 0
    async with httpx.AsyncClient(trust_env=False, verify=False, timeout=60) as http:
        while True:
            answer = await http.get(f"{url}/api/matches/{code}?after={version}", headers=headers)
            version = answer.raise_for_status().json()["version"]
