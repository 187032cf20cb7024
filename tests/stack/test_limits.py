"""A classroom's portal: SQLite, served to the local network, with every limit on."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests import blank
from tests.battleship.matches import Duel
from tests.live import Live
from tests.people import PASSWORD
from tools.stack import BIN, eventually


@pytest.fixture(scope="module")
def server():
    with blank.portal(BIN / "portal", "--host", "0.0.0.0") as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def classroom(server):
    with Live(server) as live:
        yield live


def test_the_address_that_it_prints_is_allowed_and_a_strangers_is_not(classroom, server):
    printed = eventually(lambda: re.search(r"Portal is at http://(\S+)/", server.log))[1]
    visitor = classroom.visitor()
    assert visitor.get("/", headers={"Host": printed}).status_code == 200
    assert visitor.get("/", headers={"Host": "elsewhere.test"}).status_code == 400
    assert visitor.get("/healthz", headers={"Host": "elsewhere.test"}).json()["database"]


@pytest.mark.alone
def test_thirty_players_behind_one_address_sign_up_together_and_play(classroom):
    def play(_):
        duel = Duel.seat(classroom).start()
        duel.fire()
        return duel.state["status"]

    with ThreadPoolExecutor(15) as threads:
        assert list(threads.map(play, range(15))) == ["playing"] * 15


def test_a_flood_is_refused_and_then_cut_off_while_the_opponent_plays_on(classroom):
    duel = Duel.seat(classroom).start()
    flooder = duel.players[0].at_match(duel.code)
    for _ in range(300):
        flooder.send("ping")
    assert "40 a second" in flooder.next("error")["message"]
    with suppress(ConnectionClosed):
        for _ in range(3000):
            flooder.send("ping")
    duel.fire()
    with pytest.raises(ConnectionClosed, match="4429"):
        list(iter(flooder.receive, None))


def test_a_player_has_at_most_twenty_sockets_and_gets_one_back_by_closing_one(classroom):
    player = classroom.player()
    code = player.create_match()
    wires = [player.at_match(code) for _ in range(20)]
    assert player.socket(f"/ws/matches/{code}/").next("error")["code"] == "too_many_sockets"
    wires[0].close()
    eventually(lambda: player.socket(f"/ws/matches/{code}/").receive()["type"] == "state")


def test_a_message_over_a_megabyte_closes_the_socket_as_too_big(classroom):
    wire = classroom.visitor().socket("/ws/lobby/")
    with pytest.raises(ConnectionClosed):  # noqa: PT012 - It may close during the send.
        wire.connection.send("x" * 1_100_000)
        wire.settle()


def test_a_large_body_is_refused_before_it_is_sent(classroom, server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as raw:
        raw.sendall(
            b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\n"
            b"Content-Length: 999999999\r\n\r\n"
        )
        assert raw.recv(999).startswith(b"HTTP/1.1 413")
    response = classroom.visitor().post("/accounts/login/", login="x" * 300_000)
    assert (response.status_code, "at most 65536 bytes" in response.text) == (413, True)


def test_guessing_a_password_is_slowed_however_the_name_is_spelled_and_at_the_admin_too(classroom):
    name, guesser = classroom.player("ana").name, classroom.visitor()
    for spelling in (name, name.upper(), f" {name}", name.replace("a", "а", 1), name.title()):
        guesser.post("/accounts/login/", login=spelling, password="guess")
    assert (
        "Too many wrong tries"
        in guesser.post("/accounts/login/", login=name, password=PASSWORD).text
    )
    response = guesser.post("/admin/login/", username=name, password=PASSWORD)
    assert response.headers["location"].startswith("/accounts/login/")


def test_static_files_are_hashed_compressed_and_cached_for_good(classroom):
    visitor = classroom.visitor()
    script = visitor.get(re.search(r"/static/lobby/lobby\.\w{12}\.js", visitor.get("/").text)[0])
    assert ("immutable" in script.headers["cache-control"], script.headers["content-encoding"]) == (
        True,
        "gzip",
    )
    assert re.search(r'from "../portal/dom\.\w{12}\.js"', script.text)
