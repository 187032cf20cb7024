"""Each fault strikes while matches are in play, with their players on different servers."""

import signal

import pytest
import redis
from django.db import connection
from django.db.models import F

from accounts.models import LedgerRow
from core.models import Uptime
from matches.models import Match
from matches.table import read
from tests.battleship.matches import SHIPS, Duel
from tests.trencadis.games import rig
from tools.stack import celery, eventually


@pytest.fixture
def duels(cluster, stack):
    """Two matches under way. Afterwards both must be whole, and be finished, and be rated once."""
    started = [Duel.seat(cluster, urls=stack.urls, mode="alternative").start() for _ in range(2)]
    for duel in started:
        for hit in (True, False, True, False):
            duel.fire(hit)
    yield started
    for duel in started:
        shown = [state for wire in duel.wires for state in wire.heard("state")]
        stored = {(shot.by, str(shot.what)) for shot in read(duel.code).state.moves}
        assert {
            tuple(state["last_shot"].values()) for state in shown if state["last_shot"]
        } <= stored
        assert duel.finish()["ending"] == "sunk"
        assert LedgerRow.objects.filter(match_code=duel.code).count() == 2


def reconnect(duel, seat, url):
    heard = duel.wires[seat].raw
    duel.wires[seat] = duel.players[seat].at_match(duel.code, url=url)
    assert duel.wires[seat].state["version"] >= duel.wires[1 - seat].state["version"]
    duel.wires[seat].raw[:0] = heard


def lapses_in(code):
    return sum(map(len, read(code).state.lapses))


def test_a_real_beat_and_worker_time_a_turn_out(cluster):
    duel = Duel.seat(cluster, turn_seconds=5).start()
    first = duel.state["turn"]
    for wire in duel.wires:  # With no socket open, no heartbeat can do it for them.
        wire.close()
    eventually(lambda: lapses_in(duel.code))
    duel.wires = [player.at_match(duel.code) for player in duel.players]
    assert read(duel.code).state.lapses[first]
    assert duel.finish()["ending"] == "sunk"


def test_when_a_server_is_killed_its_players_go_on_at_the_other(stack, duels):
    duels[0].wires[duels[0].state["turn"]].send("fire", cell=duels[0].next_cell(hit=False))
    stack.two.stop(signal.SIGKILL)
    for duel in duels:
        reconnect(duel, 1, stack.one.url)
        duel.wires[0].until(version=duel.wires[1].state["version"])


def test_a_computer_match_and_a_puzzle_carry_on_after_their_server_is_killed(stack, cluster):
    player = cluster.player()
    match, puzzle = (
        player.follow("/matches/computer/", level="easy"),
        player.follow("/trencadis/free/"),
    )
    at_match, at_puzzle = (
        player.at_match(match, url=stack.two.url),
        player.at_puzzle(puzzle, url=stack.two.url),
    )
    at_puzzle.send("shift", move="R5+", n=1)
    board = at_puzzle.until(moves=1)["board"]
    at_match.send("place", ships=SHIPS)
    at_match.until(turn=0)
    at_match.send("fire", cell="A1")
    at_match.until(turn=1)
    stack.two.stop(signal.SIGKILL)
    eventually(lambda: read(match).state.turn == 0)
    assert player.at_puzzle(puzzle).state["board"] == board


def test_when_redis_restarts_empty_no_shot_fails_and_sockets_are_current_again(
    stack, cluster, duels
):
    stack.redis.stop(signal.SIGKILL)
    assert cluster.visitor().get("/healthz").status_code == 503
    for duel in duels:
        duel.fire(seconds=10)
    duels[0].wires[0].send("chat", text="still here")
    assert duels[0].wires[1].next("chat", seconds=10)["text"] == "still here"
    late = Duel.seat(cluster, urls=stack.urls).start()

    stack.redis.start()
    listeners = redis.Redis.from_url(stack.redis.url)
    groups = [f"asgi__group__match.{duel.code}" for duel in (*duels, late)]
    eventually(lambda: {count for _, count in listeners.pubsub_numsub(*groups)} == {2}, 10)
    late.fire()
    eventually(cluster.is_swept, 60)


def test_when_postgresql_restarts_commands_say_try_again_and_then_work(stack, cluster, duels):
    stack.postgres.stop()
    for duel in duels:
        assert (
            duel.wires[duel.state["turn"]].refused("fire", cell=duel.next_cell(hit=False))
            == "try_again"
        )
    assert [cluster.visitor().get(path).status_code for path in ("/healthz", "/")] == [503, 503]
    assert duels[0].players[0].get("/leaderboard/").status_code == 503
    stack.postgres.start()
    connection.close()
    eventually(cluster.is_swept, 60)
    eventually(lambda: cluster.visitor().get(f"{stack.two.url}/healthz").status_code == 200)


def test_with_no_worker_or_beat_turns_still_pass_and_no_backlog_floods_in(stack, cluster, duels):
    stack.worker.stop()
    queue = redis.Redis.from_url(stack.redis.url)
    eventually(lambda: queue.llen("celery") >= 16)
    stack.beat.stop()
    turns = [duel.state["turn"] for duel in duels]
    cluster.skip(301)
    for duel, turn in zip(duels, turns, strict=True):
        for wire in duel.wires:
            wire.until(turn=1 - turn)

    backlog = queue.llen("celery")
    with celery("worker", stack.one, "--loglevel=INFO") as worker:
        eventually(
            lambda: (
                worker.log.count("Discarding revoked") + worker.log.count("succeeded") >= backlog
            ),
            60,
        )
        assert worker.log.count("succeeded") <= 9


def test_with_two_beats_nothing_happens_twice(stack, cluster, duels):
    with celery("beat", stack.one, "--loglevel=INFO") as second:
        eventually(lambda: "Sending due task" in second.log, 60)
        cluster.skip(301)
        for duel in duels:
            turn = duel.state["turn"]
            for wire in duel.wires:
                wire.until(turn=1 - turn)
        sent = second.log.count("Sending due task")
        eventually(lambda: second.log.count("Sending due task") > sent + 4)
    assert [lapses_in(duel.code) for duel in duels] == [1, 1]


def test_a_minute_with_everything_down_costs_nobody_a_turn_or_a_level(stack, cluster, duels):
    brief = Duel.seat(cluster, urls=stack.urls, turn_seconds=40).start()
    player = cluster.player()
    level = player.follow("/trencadis/levels/6/")
    rig(level, time_limit=40_000)
    player.at_puzzle(level)
    everything = [stack.one, stack.two, stack.worker, stack.beat, stack.redis]
    for service in everything:
        service.stop(signal.SIGKILL)
    # As if that had happened a minute ago.
    Uptime.objects.update(alive_at=F("alive_at") - 60_000, downtime=F("downtime") - 60_000)
    stack.postgres.stop()

    for service in [stack.postgres, *reversed(everything)]:
        service.start()
    connection.close()
    eventually(cluster.is_swept, 60)
    for duel in (*duels, brief):
        for seat in (0, 1):
            reconnect(duel, seat, stack.urls[seat])
        assert lapses_in(duel.code) == 0
    state = player.at_puzzle(level).state
    assert (state["status"], state["remaining_ms"] > 15_000) == ("playing", True)


def test_when_one_matchs_sweep_raises_the_others_are_still_swept(stack, cluster, duels):
    broken, sound = (Duel.seat(cluster, turn_seconds=100).start() for _ in range(2))
    for wire in (*broken.wires, *sound.wires):
        wire.close()
    eventually(
        lambda: (
            not any(p.connected for duel in (broken, sound) for p in read(duel.code).state.players)
        )
    )
    Match.objects.filter(code=broken.code).update(moves="nonsense")
    cluster.skip(101)
    eventually(lambda: lapses_in(sound.code))
    assert f"Could not bring {broken.code} up to date\nTraceback" in stack.worker.log
    Match.objects.filter(code=broken.code).update(moves="")


def test_sigterm_stops_a_server_cleanly(stack, duels):
    logged = len(stack.two.log)
    assert stack.two.stop(signal.SIGTERM) == 0
    assert stack.two.log[logged:] == ""
    for duel in duels:
        reconnect(duel, 1, stack.one.url)
