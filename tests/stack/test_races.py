"""Of things that happen at once exactly one wins, on PostgreSQL with two servers and on SQLite."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier, Timer

import psycopg
import pytest

from battleship.models import StoredAnalysis
from tests import blank
from tests.battleship.matches import HITS, Duel
from tests.live import Live
from tools.stack import eventually


@pytest.fixture(scope="module")
def embedded():
    with blank.portal() as server:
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


def test_a_shot_counts_before_its_timeout_and_not_after_and_never_both(sites):
    shots, timers = {}, []
    for early_ms in (1500, 10, 3, 0, -3, -10, -1500):
        duel = duel_across(sites, turn_seconds=5)
        shooter = duel.wires[duel.state["turn"]]
        wait = (duel.state["remaining_ms"] - early_ms) / 1000
        timers += [
            Timer(wait, shooter.send, ["fire"], {"cell": "J10"}),
            Timer(wait, duel.wires[1 - shooter.state["you"]].send, ["sync"]),
        ]
        for timer in timers[-2:]:
            timer.start()
        shots[early_ms] = shooter, shooter.state["version"]
    for timer in timers:
        timer.join()
    counted = {}
    for early_ms, (shooter, version) in shots.items():
        refusals = answers_of(shooter)
        shooter.until(lambda state, version=version: state["version"] > version)
        after = next(state for state in shooter.heard("state") if state["version"] > version)
        counted[early_ms] = after["last_shot"] is not None
        assert (after["version"], after["turn"]) == (version + 1, 1 - after["you"])
        assert refusals == ([] if counted[early_ms] else ["not_your_turn"])
    assert (counted[1500], counted[-1500]) == (True, False)


@pytest.mark.parametrize("first", ["sunk", "withdrawal", None])
def test_of_a_withdrawal_and_the_winning_shot_only_the_first_counts(sites, first):
    """With no `first` they leave together, and either may be."""
    duel = duel_across(sites, mode="alternative")
    duel.fire()
    for _ in HITS[:-1]:
        duel.fire(hit=True)
    winner = duel.state["turn"]
    wires = {"sunk": duel.wires[winner], "withdrawal": duel.wires[1 - winner]}
    commands = {
        "sunk": lambda: wires["sunk"].send("fire", cell=str(HITS[-1])),
        "withdrawal": lambda: wires["withdrawal"].send("withdraw"),
    }
    if first:
        commands.pop(first)()
        wires[first].settle()
    at_once(*commands.values())
    refused = {ending: answers_of(wire) for ending, wire in wires.items()}
    ending = duel.wires[0].until(status="over", winner=winner)["ending"]
    assert ending == (first or ending)
    assert refused == {each: [] if each == ending else ["match_over"] for each in wires}
    assert [len(each.get("/accounts/data/").json()["ledger"]) for each in duel.players] == [1, 1]


def test_turns_time_out_with_no_redis_and_no_socket_open(embedded):
    with Live(embedded) as live:
        duel = Duel.seat(live, turn_seconds=5).start()
        for wire in duel.wires:
            wire.close()
        eventually(live.is_swept)
        with closing(sqlite3.connect(embedded.folder / "data/portal.sqlite3")) as database:
            query = "SELECT 1 FROM battleship_match WHERE code = ? AND turn != ?"
            eventually(lambda: database.execute(query, [duel.code, duel.state["turn"]]).fetchall())


def test_thirty_who_open_one_analysis_share_one_computing_and_hold_no_connection(stack, cluster):
    duel = Duel.seat(cluster).start()
    duel.finish()
    visitors, path = [cluster.visitor() for _ in range(30)], f"/matches/{duel.code}/analysis/"
    with psycopg.connect(stack.one.env["DATABASE_URL"], autocommit=True) as session:
        session.execute("""
            CREATE SEQUENCE computed;
            CREATE FUNCTION count_it() RETURNS trigger LANGUAGE plpgsql AS
            $$BEGIN PERFORM nextval('computed'); RETURN NEW; END$$;
            CREATE TRIGGER count_it BEFORE INSERT ON battleship_storedanalysis
            FOR EACH ROW EXECUTE FUNCTION count_it()""")
        with ThreadPoolExecutor(30) as threads:
            answers = [threads.submit(visitor.get, path) for visitor in visitors]
            others = set()
            while not all(answer.done() for answer in answers):
                others.add(duel.players[0].get("/leaderboard/").status_code)
        assert others == {200}
        assert len({answer.result().raise_for_status().text for answer in answers}) == 1
        elsewhere = cluster.visitor().get(stack.two.url + path)
        assert elsewhere.json() == answers[0].result().json()
        assert session.execute("SELECT last_value FROM computed").fetchone() == (1,)
    assert StoredAnalysis.objects.filter(match__code=duel.code).exists()
