"""Of things that happen at once exactly one wins, on PostgreSQL with two servers and on SQLite."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier, Timer

import pytest

from tests.battleship.matches import HITS, Duel
from tests.live import Live
from tools.stack import Portal, eventually


@pytest.fixture(scope="module")
def embedded():
    with Portal() as server:
        yield server
        assert "Traceback" not in server.log


@pytest.fixture(params=["postgresql", "sqlite"])
def sites(request):
    """Two ways in to one portal."""
    if request.param == "postgresql":
        stack = request.getfixturevalue("stack")
        servers = stack.one, stack.two
    else:
        servers = [request.getfixturevalue("embedded")] * 2
    with Live(servers[0]) as one, Live(servers[1]) as two:
        yield one, two


def at_once(*deeds):
    barrier = Barrier(len(deeds))

    def when_all_are_ready(deed):
        barrier.wait()
        return deed()

    with ThreadPoolExecutor(len(deeds)) as threads:
        return list(threads.map(when_all_are_ready, deeds))


def duel_across(sites, **options):
    return Duel.seat(
        sites[0], [site.player() for site in sites], [site.url for site in sites], **options
    ).start()


def answers_of(wire):
    """The codes of the errors that a socket has been sent so far."""
    wire.send("ping")
    while wire.receive()["type"] != "pong":
        pass
    return [error["code"] for error in wire.heard("error")]


def test_of_twenty_joins_at_once_exactly_one_is_seated(sites):
    code = sites[0].player().create_match()
    guests = [sites[number % 2].player() for number in range(20)]
    responses = at_once(
        *(lambda guest=guest: guest.post(f"/matches/{code}/join/") for guest in guests)
    )
    assert sorted(response.status_code for response in responses) == [302] + [409] * 19


def test_two_who_click_quick_pairing_at_once_meet(sites):
    for _ in range(5):
        players = [site.player() for site in sites]
        codes = at_once(
            *(lambda player=player: player.follow("/matches/quick/") for player in players)
        )
        assert codes[0] == codes[1]


def test_two_hosts_who_join_each_other_at_once_end_up_in_one_match(sites):
    players = [site.player() for site in sites]
    codes = [player.create_match() for player in players]
    responses = at_once(
        *(
            lambda p=p, c=c: p.post(f"/matches/{c}/join/")
            for p, c in zip(players, codes[::-1], strict=True)
        )
    )
    assert sorted(response.status_code for response in responses) == [302, 409]


def test_a_shot_and_its_timeout_never_both_count(sites):
    duels, timers = [], []
    for early_ms in (60, 10, 3, 0, -3, -10, -60):
        duel = duel_across(sites, turn_seconds=5)
        shooter = duel.wires[duel.state["turn"]]
        wait = (duel.state["remaining_ms"] - early_ms) / 1000
        timers += [
            Timer(wait, shooter.send, ["fire"], {"cell": "J10"}),
            Timer(wait, duel.wires[1 - shooter.state["you"]].send, ["sync"]),
        ]
        for timer in timers[-2:]:
            timer.start()
        duels.append((duel, shooter, shooter.state["version"]))
    for timer in timers:
        timer.join()
    for _, shooter, version in duels:
        refusals = answers_of(shooter)
        shooter.until(lambda state, version=version: state["version"] > version)
        after = next(state for state in shooter.heard("state") if state["version"] > version)
        assert (after["version"], after["turn"]) == (version + 1, 1 - after["you"])
        assert (refusals, bool(after["last_shot"])) in [([], True), (["not_your_turn"], False)]


def test_a_withdrawal_and_the_winning_shot_never_both_count(sites):
    for _ in range(4):
        duel = duel_across(sites, mode="alternative")
        duel.fire()
        for _ in HITS[:-1]:
            duel.fire(hit=True)
        winner = duel.state["turn"]
        shooter, quitter = duel.wires[winner], duel.wires[1 - winner]
        at_once(
            lambda w=shooter: w.send("fire", cell=str(HITS[-1])),
            lambda w=quitter: w.send("withdraw"),
        )
        refused = [answers_of(shooter), answers_of(quitter)]
        ending = shooter.until(status="over", winner=winner)["ending"]
        assert (ending, refused) in [
            ("sunk", [[], ["match_over"]]),
            ("withdrawal", [["match_over"], []]),
        ]
        assert [len(player.get("/accounts/data/").json()["ledger"]) for player in duel.players] == [
            1,
            1,
        ]


def test_turns_time_out_with_no_redis_and_no_socket_open(embedded):
    with Live(embedded) as live:
        duel = Duel.seat(live, turn_seconds=5).start()
        for wire in duel.wires:
            wire.close()
        eventually(live.is_swept)
        with closing(sqlite3.connect(embedded.folder / "data/portal.sqlite3")) as database:
            query = "SELECT 1 FROM battleship_match WHERE code = ? AND turn != ?"
            eventually(lambda: database.execute(query, [duel.code, duel.state["turn"]]).fetchall())
