import resource
import sqlite3
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from hosting.backups import COPIES_KEPT, UpgradeCopies
from tests import blank
from tests.battleship.matches import Duel
from tests.live import Live
from tools.stack import BIN, Portal, environment


def run(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def database(tmp_path):
    file = tmp_path / "portal.sqlite3"
    run(file, "CREATE TABLE sockets_uptime AS SELECT 0 AS alive_at")
    return file


def refusal_of(folder, file, before_start=None, **settings):
    done = subprocess.run(
        [BIN / "portal", "backup", file],
        env=environment(PORTAL_DATA_DIR=folder, **settings),
        cwd=folder,
        capture_output=True,
        text=True,
        preexec_fn=before_start,
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


@pytest.mark.slow
def test_a_backup_made_while_players_write_is_whole_private_and_can_be_served(tmp_path):
    backup = tmp_path / "portal.sqlite3"
    backup.write_text("An older backup.")
    with blank.portal(PORTAL_RATE_LIMITS="off") as server, Live(server) as live:
        duel = Duel.seat(live).start()
        duel.fire(hit=True)
        with ThreadPoolExecutor() as pool:
            copying = pool.submit(server.run, "backup", str(backup))
            while not copying.done():
                duel.wires[0].send("chat", text="Still here")
                duel.wires[0].next("chat")
        assert str(backup) in copying.result()
        key = (server.folder / "data/secret-key").read_text()
    assert run(backup, "PRAGMA integrity_check") == [("ok",)]
    assert (list(tmp_path.iterdir()), stat.S_IMODE(backup.stat().st_mode)) == ([backup], 0o600)
    [(lines,)] = run(backup, "SELECT count(*) FROM chat_message")
    assert run(backup, "SELECT sum(version) FROM chat_room") == [(lines,)] != [(0,)]

    with Portal(PORTAL_DATA_DIR=tmp_path, PORTAL_SECRET_KEY=key) as copy, Live(copy) as live:
        host = live.visitor()
        host.http.cookies = duel.players[0].http.cookies
        state = host.at_match(duel.code).state
        assert (state["you"], state["last_shot"]) == (0, duel.state["last_shot"])


@pytest.mark.patient
@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("missing/copy", "There is no folder"),
        ("portal.sqlite3", "is the live database"),
        ("portal.sqlite3-wal", "is the live database"),
        ("link", "is the live database"),
        (".", "is not an ordinary file"),
    ],
)
def test_a_bad_place_for_a_backup_is_refused_in_one_line(database, file, words):
    (database.parent / "link").symlink_to(database)
    before = database.read_bytes()
    assert words in refusal_of(database.parent, file)
    assert database.read_bytes() == before


@pytest.mark.patient
def test_on_postgresql_the_refusal_points_to_pg_dump(tmp_path, postgres):
    assert "pg_dump" in refusal_of(tmp_path, "copy", DATABASE_URL=postgres.url_of("postgres"))


@pytest.mark.patient
def test_with_no_database_yet_neither_file_is_made(tmp_path):
    assert "There is no database" in refusal_of(tmp_path, "copy")
    assert [file.name for file in tmp_path.iterdir()] == ["secret-key"]


@pytest.mark.patient
def test_a_backup_that_runs_out_of_room_leaves_the_older_one(database, tmp_path):
    run(database, "CREATE TABLE ballast AS SELECT zeroblob(3000000)")
    older = tmp_path / "kept/copy"
    older.parent.mkdir()
    older.write_text("An older backup.")

    def allow_a_megabyte():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))

    assert "Could not copy" in refusal_of(tmp_path, older, allow_a_megabyte)
    assert (list(older.parent.iterdir()), older.read_text()) == ([older], "An older backup.")


@pytest.fixture
def copies(tmp_path):
    return UpgradeCopies(tmp_path / "backups")


@pytest.fixture
def times():
    return (datetime(2030, 1, 1, tzinfo=UTC) + timedelta(days) for days in count())


def serve(database):
    run(database, "UPDATE sockets_uptime SET alive_at = alive_at + 1")


def test_only_the_copies_of_the_latest_upgrades_are_kept(database, copies, times):
    made = []
    for _ in range(COPIES_KEPT + 2):
        made.append(copies.keep(database, next(times)))
        copies.finish_upgrade()
    assert sorted(copies.folder.iterdir()) == made[-COPIES_KEPT:]


def test_play_between_failed_attempts_is_copied_too_and_the_first_copy_stays(
    database, copies, times
):
    made = []
    for _ in range(COPIES_KEPT + 2):
        made.append(copies.keep(database, next(times)))
        assert copies.keep(database, next(times)) == made[-1]
        serve(database)
    assert sorted(copies.folder.glob("*.sqlite3")) == [made[0], *made[1 - COPIES_KEPT :]]
    assert run(made[0], "SELECT alive_at FROM sockets_uptime") == [(0,)]


def test_a_retry_makes_a_new_copy_if_the_first_was_removed(database, copies, times):
    copies.keep(database, next(times)).unlink()
    again = copies.keep(database, next(times))
    assert (again.exists(), copies.first_of_unfinished) == (True, again)
