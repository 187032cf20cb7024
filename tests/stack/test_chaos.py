"""A seeded run of faults under 50 matches, 20 timed puzzles and an event of each kind.

`make chaos` runs more of them.
"""

import asyncio
import os
import re
from collections import Counter
from random import Random

import pytest
from django.db import connection

from battleship.actions.fleets import place
from benchmarks.players import signed_in
from core import clock
from events.actions import entering
from events.formats import format_labels
from tests.battleship.matches import FLEET, seated
from tests.stack.chaos import faults, promise
from tests.stack.chaos.clients import Captain, Entrant, Tiler
from tests.trencadis.games import rig, solution_of
from trencadis.actions import games

SEEDS = [int(seed) for seed in os.environ.get("CHAOS_SEEDS", "1").split()]
SECONDS = int(os.environ.get("CHAOS_SECONDS", "50"))
MATCHES, PUZZLES, ENTRANTS = 50, 20, 7
TURN_SECONDS = 8
PUZZLE_MOVES, PUZZLE_SECONDS = 14, 26


def prepare_match(urls, random):
    """Nothing runs until its host presses Start, and a private match waits a day for that."""
    people, now = signed_in(2), clock.now()
    code = seated(*(user for user, _ in people), now, turn_seconds=TURN_SECONDS, private=True)
    for user, _ in people:
        place(code=code, user_id=user.pk, ships=FLEET, now=now)
    return code, [Captain(code, cookie, urls, Random(random.random())) for _, cookie in people]


def prepare_puzzle(urls, random):
    [(user, cookie)] = signed_in(1)
    code = games.start_level(user_id=user.pk, number=6, now=clock.now(), random=random).code
    rig(code, time_limit=PUZZLE_SECONDS * 1000, move_limit=None)
    way = solution_of(code)
    moves = [way[0].opposite, way[0]] * ((PUZZLE_MOVES - len(way)) // 2) + list(way)
    return code, [Tiler(code, [m.name for m in moves], cookie, urls, Random(random.random()))]


def prepare_event(kind, organiser, urls, random):
    terms = {"minutes": 60, "rounds": 15, "board": "standard", "turn_seconds": TURN_SECONDS}
    code = organiser.follow("/events/new/", name=kind, kind=kind, **terms)
    people = signed_in(ENTRANTS)
    for user, _ in people:
        entering.join(code=code, user=user, now=clock.now())
    return code, [Entrant(code, cookie, urls, Random(random.random())) for _, cookie in people]


async def play_through(stack, random, matches, puzzles, events, organiser):
    async def order(control):
        for code, _ in events:
            await asyncio.to_thread(organiser.post, f"/events/{code}/{control}/")

    async def one_after_another(waiting):
        while waiting:
            _, clients = waiting.pop()
            await asyncio.gather(*(client.play() for client in clients))

    queues = [list(matches)] * MATCHES + [list(puzzles)] * PUZZLES
    playing = asyncio.gather(*map(one_after_another, queues))
    entered = asyncio.gather(*(entrant.play() for _, entrants in events for entrant in entrants))
    await asyncio.sleep(3)
    await order("start")
    await asyncio.sleep(3)
    struck = await asyncio.to_thread(faults.strike, stack, random, SECONDS)
    await order("end")
    await asyncio.wait_for(entered, 30)
    assert all(queues), "The players ran out of games."
    for _, clients in matches + puzzles:
        for client in clients:
            client.is_stopped = True
    await playing
    return struck


@pytest.mark.alone
@pytest.mark.timeout(2 * SECONDS + 300)
@pytest.mark.usefixtures("redis")  # For what this process publishes while it prepares the games.
@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_dies_or_hangs_nobody_loses_a_move_a_turn_or_a_puzzle(stack, cluster, seed):
    random = Random(seed)
    matches = [prepare_match(stack.urls, random) for _ in range(MATCHES * (2 + SECONDS // 25))]
    puzzles = [prepare_puzzle(stack.urls, random) for _ in range(PUZZLES * (3 + SECONDS // 12))]
    organiser = cluster.player("organiser")
    events = [prepare_event(kind, organiser, stack.urls, random) for kind in format_labels()]
    connection.close()
    logged = {server: len(server.log) for server in (stack.one, stack.two)}
    try:
        struck = asyncio.run(play_through(stack, random, matches, puzzles, events, organiser))
        with stack.one.frozen(), stack.two.frozen(), stack.worker.frozen():
            # Nobody plays any more, so turns would now run out.
            broken = list(judge(stack, struck, matches, puzzles, events))
    finally:
        stack.set_clock(0)
    shown = Counter(
        client.state["status"]
        for _, clients in matches + puzzles
        for client in clients
        if client.state
    )
    print(f"seed {seed}:", ", ".join(f"{f.kind} {f.victim}" for f in struck), dict(shown))
    for server, length in logged.items():
        # Each with its traceback. The channel layer logs one of its own when Redis goes.
        broken += re.findall(r"ERROR (?!channels_redis).*(?:\n\D.*)*", server.log[length:])
    assert not broken, "\n".join(broken)
    assert shown["over"] > MATCHES / 2
    assert shown["won"] > PUZZLES / 2


def judge(stack, struck, matches, puzzles, events):
    urls = {"one": stack.one.url, "two": stack.two.url}
    for code, clients in matches:
        yield from (
            f"match {code}: {what}" for what in promise.broken_in_match(code, clients, struck)
        )
    for code, [tiler] in puzzles:
        yield from (f"puzzle {code}: {what}" for what in promise.broken_in_puzzle(code, tiler))
    for code, entrants in events:
        yield from (
            f"event {code}: {what}" for what in promise.broken_in_event(code, entrants, struck)
        )
    for code, clients in matches + puzzles:
        for client in clients:
            faults_of = promise.broken_for_client(client, clients, struck, urls)
            yield from (f"a client of {code}: {what}" for what in faults_of)
