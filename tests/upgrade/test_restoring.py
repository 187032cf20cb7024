"""Copies that a running server makes and takes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import blank
from tests.accidents import run
from tests.battleship.matches import Duel
from tests.live import Live
from tests.people import PASSWORD
from tests.upgrade.games import what_matters_in
from tests.upgrade.later import settings_in
from tests.upgrade.released import Released
from tests.upgrade.upgraded import Upgraded, data_of, is_signed_in
from tools.stack import eventually

RELEASED = Released(2, "sqlite")
WITH_A_PAGE_THAT_RESTORES = """
from pathlib import Path
from portal.settings import *

MIDDLEWARE.insert(1, "restoring_settings.restoring")

def restoring(get_response):
    from hosting.backups.restoring import restore

    def answer(request):
        if "restore" in request.GET:
            restore(Path(request.GET["restore"]))
        return get_response(request)

    return answer
"""


@pytest.fixture(scope="module")
def restored(tmp_path_factory):
    """A new portal with a key of its own, which has taken a release's copy while it served."""
    folder = tmp_path_factory.mktemp("copy")
    copy = RELEASED.into_sqlite(folder)
    (folder / "restoring_settings.py").write_text(WITH_A_PAGE_THAT_RESTORES)
    server = blank.portal(PORTAL_RATE_LIMITS="off", **settings_in(folder, "restoring_settings"))
    with server, Live(server) as live:
        eventually(live.is_swept)
        assert live.visitor().get(f"/?restore={copy}", timeout=180).status_code == 200
        yield server, Upgraded(RELEASED, live, {}, {}, {})
        assert "Traceback" not in server.log, server.log


def test_its_guests_are_logged_in_and_its_other_players_must_log_in(restored):
    _, portal = restored
    assert data_of(portal.returning("Gavina"))["account"]["guest"]
    assert not is_signed_in(portal.returning("Núria"))


def test_its_matches_go_on_and_are_backed_up_while_players_write(restored, tmp_path):
    server, portal = restored
    left, players = portal.notes["running"]["playing"], []
    eventually(portal.live.is_swept)
    for name in ("Núria", "Àlex"):
        players.append(portal.live.visitor())
        players[-1].follow("/accounts/login/", login=name, password=PASSWORD)
    duel = Duel(left["code"], players, [player.at_match(left["code"]) for player in players])
    assert what_matters_in(duel.wires[0].state) == left["seen"]
    [(downtime,)] = run(
        server.folder / "data/portal.sqlite3", "SELECT downtime FROM sockets_uptime"
    )
    assert downtime > 60_000

    backup = tmp_path / "backup"
    with ThreadPoolExecutor() as pool:
        copying = pool.submit(server.run, "backup", str(backup))
        while not copying.done():
            duel.wires[0].send("chat", text="Still here")
            duel.wires[0].next("chat")
    assert str(backup) in copying.result()
    said = "SELECT count(*) FROM chat_message WHERE text = 'Still here'"
    [(lines,)] = run(backup, said)
    assert 0 < lines <= run(server.folder / "data/portal.sqlite3", said)[0][0]
    assert duel.finish(winner=0)["winner"] == 0
