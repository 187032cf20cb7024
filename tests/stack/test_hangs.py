"""Things that stop answering with their connections open, and clocks that are set."""

import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db import connection, connections

from core import timeouts
from core.models import Uptime
from matches.table import read
from sockets.models import Visit
from tests.battleship.matches import Duel
from tests.needs import need
from tests.people import PASSWORD
from tests.stack.test_faults import lapses_in, reconnect
from tests.trencadis.games import rig
from tools.stack import PgBouncer, eventually


def session_of(stack, **options):
    return psycopg.connect(stack.one.env["DATABASE_URL"], **options)


def shooter_of(duel):
    return duel.wires[duel.state["turn"]]


def refusal_of_a_shot(duel):
    shooter_of(duel).send("fire", cell=duel.next_cell(hit=False))
    return shooter_of(duel).next("error", seconds=5)["code"]


def says_it_is_stalled(wire):
    wire.send("ping")
    return wire.next("pong", seconds=5).get("stalled")


@pytest.fixture(autouse=True)
def healthy_again(cluster, stack):
    yield
    connection.close()
    for url in stack.urls:
        eventually(lambda url=url: cluster.visitor().get(f"{url}/healthz").is_success, 30)


def test_a_frozen_server_that_holds_a_lock_stops_only_that_match_and_not_for_long(stack, cluster):
    held = Duel.seat(cluster, urls=[stack.two.url] * 2).start()
    other = Duel.seat(cluster).start()
    with session_of(stack, autocommit=True) as session, session_of(stack) as hindrance:

        def sessions(state):
            query = f"SELECT count(*) FROM pg_stat_activity WHERE {state}"
            return session.execute(query).fetchone()[0]

        # An arrival locks its match, and this keeps it there for as long as the freezing takes.
        session.execute("""
            CREATE FUNCTION linger() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN PERFORM pg_sleep(1); RETURN NEW; END';
            CREATE TRIGGER linger BEFORE INSERT ON sockets_visit
            FOR EACH ROW WHEN (NEW.user_id IS NULL) EXECUTE FUNCTION linger()""")
        cluster.visitor().socket(f"/ws/matches/{held.code}/", url=stack.two.url)
        eventually(lambda: sessions("wait_event = 'PgSleep'"))
        with stack.two.frozen(), ThreadPoolExecutor(2) as threads:
            with pytest.raises(psycopg.errors.LockNotAvailable):
                hindrance.execute(
                    "SELECT FROM battleship_match WHERE code = %s FOR UPDATE NOWAIT", [held.code]
                )
            hindrance.rollback()
            back = [threads.submit(eventually, lambda p=p: let_in(p, held)) for p in held.players]
            while not all(each.done() for each in back):
                other.fire(seconds=3)
                time.sleep(0.2)
            held.wires = [each.result() for each in back]
            held.fire()
            assert cluster.visitor().get("/healthz").is_success
        session.execute("DROP FUNCTION linger CASCADE")
    assert "Traceback" not in stack.two.log


def let_in(player, duel):
    wire = player.socket(f"/ws/matches/{duel.code}/")
    return wire.receive()["type"] == "state" and wire


def test_a_player_on_a_frozen_server_is_awaited_and_then_has_their_turn(stack, cluster):
    duel = Duel.seat(cluster, urls=stack.urls, turn_seconds=5).start()
    if duel.state["turn"] == 0:
        duel.fire()
    with stack.two.frozen():
        duel.wires[0].until(lambda state: not state["seats"][1]["connected"])
        cluster.skip(10)
        duel.wires[0].send("sync")
        assert (duel.wires[0].settle()["turn"], duel.wires[0].state["remaining_ms"]) == (1, 0)
        reconnect(duel, 1, stack.one.url)
        assert duel.wires[1].state["remaining_ms"] > 4000
        duel.fire()
    assert lapses_in(duel.code) == 0


def test_a_thawed_server_finds_its_players_again(stack, cluster):
    duel = Duel.seat(cluster, urls=stack.urls).start()
    with stack.two.frozen():
        duel.wires[0].until(lambda state: not state["seats"][1]["connected"])
    duel.wires[0].until(lambda state: state["seats"][1]["connected"])
    duel.fire()


def test_a_frozen_postgresql_is_answered_for_within_five_seconds(stack, cluster):
    duel = Duel.seat(cluster, urls=stack.urls, turn_seconds=8).start()
    with stack.postgres.frozen(), ThreadPoolExecutor(3) as threads:
        asked = [(cluster.visitor(), "/healthz"), (cluster.visitor(), "/"), (duel.players[0], "/")]
        pages = [threads.submit(who.get, path, timeout=5) for who, path in asked]
        assert refusal_of_a_shot(duel) == "try_again"
        assert [page.result().status_code for page in pages] == [503] * 3
        assert says_it_is_stalled(duel.wires[0])
        time.sleep(6)  # The turn would be over by now.
    for wire in duel.wires:
        eventually(lambda wire=wire: not says_it_is_stalled(wire))
    assert lapses_in(duel.code) == 0


def test_with_redis_frozen_a_class_logs_in_and_chat_holds_up_no_shot(stack, cluster):
    duel, pupils = (
        Duel.seat(cluster, urls=stack.urls).start(),
        [cluster.player() for _ in range(30)],
    )
    talkers = [pupil.socket("/ws/lobby/") for pupil in pupils[:8]]

    def log_in(pupil):
        return cluster.visitor().post("/accounts/login/", login=pupil.name, password=PASSWORD)

    with stack.redis.frozen(), ThreadPoolExecutor(30) as threads:
        for talker in talkers:
            talker.send("chat", text="Anybody there?")
        for _ in range(3):
            duel.fire(seconds=5)
        assert [answer.status_code for answer in threads.map(log_in, pupils)] == [302] * 30
        assert all(talker.next("chat") for talker in talkers)


def test_time_in_which_the_match_table_is_locked_costs_no_turn(stack, cluster):
    duels = [Duel.seat(cluster, urls=stack.urls, turn_seconds=8).start() for _ in range(2)]
    with stack.locked("battleship_match"):
        assert refusal_of_a_shot(duels[0]) == "try_again"
        assert says_it_is_stalled(duels[1].wires[0])
        assert cluster.visitor().get("/healthz").status_code == 503
        time.sleep(6)
    for duel in duels:
        duel.fire()
        assert lapses_in(duel.code) == 0


def test_a_shot_is_judged_by_when_it_arrived(stack, cluster):
    duel = Duel.seat(cluster, urls=stack.urls, turn_seconds=5).start()
    turn, cell = duel.state["turn"], duel.next_cell(hit=False)

    def time_left():
        duel.wires[1 - turn].send("sync")
        return duel.wires[1 - turn].settle()["remaining_ms"]

    # By the server's clock, which gives time back if it has only just recovered from a stall.
    eventually(lambda: time_left() < 2000)
    with session_of(stack) as session:
        session.execute("SELECT FROM battleship_match WHERE code = %s FOR UPDATE", [duel.code])
        duel.wires[turn].send("fire", cell=cell)
        eventually(lambda: time_left() == 0)
    duel.wires[1 - turn].until(last_shot={"by": turn, "cell": cell})
    assert lapses_in(duel.code) == 0


@pytest.mark.parametrize("seconds", [-3600, 3600])
def test_setting_the_clock_moves_no_clock_of_a_game_and_stops_no_sweep(stack, cluster, seconds):
    duel, player = Duel.seat(cluster, urls=stack.urls, turn_seconds=15).start(), cluster.player()
    code = player.follow("/trencadis/levels/6/")
    rig(code, time_limit=60_000)
    wires = [*duel.wires, player.at_puzzle(code)]

    def times_left():
        for wire in wires:
            wire.send("sync")
        return [wire.settle()["remaining_ms"] for wire in wires]

    def is_swept_at(offset):
        return abs(Uptime.objects.get().swept_at / 1000 - time.time() - offset) < 2

    before, began = times_left(), time.monotonic()
    try:
        stack.set_clock(seconds)
        eventually(lambda: is_swept_at(seconds))
        time.sleep(2)
        passed = [earlier - later for earlier, later in zip(before, times_left(), strict=True)]
    finally:
        stack.set_clock(0)
    assert all(1000 < each <= 1000 * (time.monotonic() - began) + 100 for each in passed), passed
    eventually(lambda: is_swept_at(0))


def test_a_puzzle_whose_server_freezes_is_paused_from_then(stack, cluster):
    player = cluster.player()
    code = player.follow("/trencadis/levels/6/")
    rig(code, time_limit=4000)
    player.at_puzzle(code, url=stack.two.url)
    with stack.two.frozen():
        eventually(player.user.puzzles.filter(needs_contact=False).exists)
        state = player.at_puzzle(code).state
    assert (state["status"], state["paused"], state["remaining_ms"] > 2000) == (
        "playing",
        True,
        True,
    )


def test_closing_one_of_two_tabs_on_two_servers_does_not_pause(stack, cluster):
    player = cluster.player()
    code = player.follow("/trencadis/levels/6/")
    first, second = (player.at_puzzle(code, url=url) for url in stack.urls)
    first.close()
    eventually(lambda: Visit.objects.filter(place=f"puzzle.{code}").count() == 1)
    second.send("sync")
    assert not second.settle()["paused"]
    second.close()
    eventually(player.user.puzzles.filter(needs_contact=False).exists)


def test_sockets_that_close_with_their_commands_stuck_are_all_tidied_up(stack, cluster):
    """Daphne cancels a consumer 10 s after its client has gone."""
    duel = Duel.seat(cluster).start()
    player, turn = duel.players[duel.state["turn"]], duel.state["turn"]
    wires = [duel.wires[turn], *(player.at_match(duel.code) for _ in range(19))]
    logged = len(stack.one.log)
    with session_of(stack) as session:
        session.execute("SELECT FROM battleship_match WHERE code = %s FOR UPDATE", [duel.code])
        for wire in wires:
            for _ in range(5):
                wire.send("fire", cell="J10")
            wire.close()
        eventually(lambda: stack.one.log[logged:].count("was killed") >= 20, 30)
    eventually(lambda: not read(duel.code).state.players[turn].connected)
    assert all(player.at_match(duel.code).state for _ in range(20))


def test_behind_a_pooler_each_transaction_states_its_limits(stack, monkeypatch):
    need("pgbouncer")
    monkeypatch.setattr(timeouts, "_of_process", timeouts.USUAL)
    with PgBouncer(stack.postgres) as pooler:
        pooled = type(connections["default"])({**connection.settings_dict, "PORT": pooler.port})

        def lock_timeout():
            with pooled.cursor() as cursor:
                return cursor.execute("SHOW lock_timeout").fetchone()[0]

        pooled.set_autocommit(False)
        assert lock_timeout() == "2500ms"
        pooled.commit()
        pooled.set_autocommit(True)
        assert {lock_timeout() for _ in range(5)} == {"0"}
        pooled.close()
