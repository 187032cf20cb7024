"""A class on `make run` alone, and a round of 500 on the production stack."""

import asyncio
import json
import time
from unittest.mock import AsyncMock, Mock, patch

from websockets.asyncio.client import ClientConnection

from benchmarks.contenders import open_socket
from benchmarks.entrants import Browser, State, take_part
from benchmarks.figures import target
from benchmarks.players import signed_in
from benchmarks.rig import Rig
from core import clock
from events import perspective
from events.actions import entering, organising, phases
from events.feeds import Audience, EventFeed
from events.models import MAX_ENTRANTS
from sockets.frames import encode
from tools.stack import Portal
from trencadis.rules import race

PUPILS = 30
LENGTHS = {"arena": {"minutes": 1}, "swiss": {"rounds": 3}, "race": {"rounds": 2}}


async def run(rig: Rig) -> None:
    with Portal() as server:
        teacher, password = Browser(server.url), "a long tide"
        await teacher.visit("/accounts/signup/")
        await teacher.post(
            "/accounts/signup/", username="teacher", password1=password, password2=password
        )
        for kind in LENGTHS:
            await _a_class(teacher, kind)
    with rig.production("events") as (server, _):
        for kind in LENGTHS:
            code, user_ids = await _a_full_round(server.url, kind)
        await _count_encodings(code, user_ids)


async def _a_class(teacher: Browser, kind: str) -> None:
    path = await teacher.post("/events/new/", name="6B", kind=kind, **LENGTHS[kind])
    pupils, entered = [Browser(teacher.url) for _ in range(PUPILS)], list[asyncio.Task[None]]()

    async def lead(teacher: Browser, socket: ClientConnection) -> State:
        async for state in teacher.states(socket):
            if not entered:
                parts = (
                    take_part(p, state["pin"], f"Pupil {n + 10}") for n, p in enumerate(pupils)
                )
                entered.extend(map(asyncio.create_task, parts))
            if state["status"] == "over":
                break
            if state["status"] == "waiting" and state["entrants"] == PUPILS:
                await teacher.post(f"{path}start/")
        return state

    state = await teacher.follow(path, lead)
    await asyncio.gather(*entered)
    refusals = [refusal for each in (teacher, *pupils) for refusal in each.refusals]
    games, counted = sum(p.games for p in pupils), sum(r["played"] for r in state["standings"])
    target(
        f"{kind}: {PUPILS} guests at one address finish with no refusal",
        f"{games} games played, {counted} counted, refusals: {refusals}",
        not refusals and games == counted and all(pupil.games for pupil in pupils),
    )


async def _a_full_round(url: str, kind: str) -> tuple[str, list[int]]:
    [(organiser, _), *people] = signed_in(MAX_ENTRANTS + 1)
    terms = organising.Terms("Everybody", kind)
    code = organising.create(organiser=organiser, terms=terms, now=clock.now()).code
    for user, _ in people:
        entering.join(code=code, user=user, now=clock.now())
    sockets = [await open_socket(url, f"/ws/events/{code}/", cookie) for _, cookie in people]
    await asyncio.sleep(phases.RELOAD_MS / 1000)
    seating = asyncio.gather(*map(_when_seated, sockets))
    began = time.monotonic()
    organising.start(code=code, by=organiser.pk, now=clock.now())
    countdown = {"swiss": phases.FIRST_ROUND_MS, "race": race.COUNTDOWN_MS}.get(kind, 0)
    seconds = max(await seating) - began - countdown / 1000
    target(
        f"{kind}: {MAX_ENTRANTS} are paired, seated and told within 5 s",
        f"{seconds:.1f} s from when the round was due",
        seconds <= 5,
    )
    await asyncio.gather(*(socket.close() for socket in sockets))
    organising.end(code=code, by=None, now=clock.now())
    return code, [user.pk for user, _ in people]


async def _when_seated(socket: ClientConnection) -> float:
    while not json.loads(await socket.recv()).get("your_url"):
        pass
    return time.monotonic()


async def _count_encodings(code: str, user_ids: list[int]) -> None:
    """Of a server's own feeds, run in this process so that their calls can be counted."""
    sockets = [AsyncMock(user_id=each, has_shown=Mock()) for each in user_ids]
    audience = Audience.of(code)
    audience.feeds = {EventFeed(socket, code, is_own_socket=True) for socket in sockets}
    with patch.object(perspective, "encode", wraps=encode) as encoding:
        audience.reading.ask()
        while not all(socket.tell.called for socket in sockets):
            await asyncio.sleep(0.1)
    encoded = sum("rank" in call.args[0] for call in encoding.call_args_list)
    sent = sum(len(json.loads(socket.tell.call_args.args[0])["standings"]) for socket in sockets)
    target(
        "standings are encoded once a change",
        f"{encoded} rows encoded for {len(sockets)} viewers, who were sent {sent}",
        encoded <= MAX_ENTRANTS,
    )
