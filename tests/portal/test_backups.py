import os
import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from types import SimpleNamespace

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from filelock import FileLock

from accounts import sessions
from accounts.actions import account
from accounts.models import User
from core import clock
from core.clock import Moment
from core.models import Tally
from hosting import upgrades
from hosting.backups import failures, files, keeping, restoring
from tests import blank
from tests.accidents import (
    DONE,
    KILLED,
    command,
    full_at,
    killed_at_byte,
    killed_at_step,
    outcome_of,
    portal_on,
    run,
)

pytestmark = pytest.mark.patient

MONDAY = datetime(2030, 1, 7, 12, tzinfo=UTC)
NEWER = "INSERT INTO django_migrations VALUES (NULL, 'accounts', '9999_later', '2030-01-01')"


@pytest.fixture(scope="module")
def migrated():
    portal = blank.portal()
    yield portal.folder / "data/portal.sqlite3"
    shutil.rmtree(portal.folder)


@pytest.fixture
def database(migrated, tmp_path, django_db_blocker):
    (tmp_path / "data").mkdir()
    file = shutil.copy(migrated, tmp_path / "data/portal.sqlite3")
    mark(file, "live")
    with portal_on(file, django_db_blocker):
        yield file


@pytest.fixture
def copy(database, tmp_path):
    files.copy(database, file := tmp_path / "copy")
    mark(file, "copied")
    return file


def mark(database, name):
    run(database, f"REPLACE INTO sockets_tally (rowid, name, total) VALUES (1, '{name}', 0)")


def mark_of(database):
    assert run(database, "PRAGMA integrity_check") == [("ok",)]
    [(name,)] = run(database, "SELECT name FROM sockets_tally")
    return name


def mode_of(file):
    return stat.S_IMODE(file.stat().st_mode)


def refusal_of(*words):
    with pytest.raises(CommandError) as refusal:
        command(*words)
    assert "\n" not in str(refusal.value)
    return str(refusal.value)


def scribble_on(database):
    """On a table that nothing here reads, so that only a check of the whole file finds it."""
    [(page,)] = run(database, "SELECT rootpage FROM sqlite_master WHERE name = 'chat_message'")
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"?" * 4096)


def cut(file, size):
    os.truncate(file, file.stat().st_size - size)


def make_daily(at):
    User.objects.get_or_create(username="owner")  # An empty portal is not copied.
    keeping.make_daily(now=Moment(at, 0))


def days_kept():
    return [(at - MONDAY).days for at in keeping.copies("daily").values()]


def test_a_guest_comes_back_with_a_backup_on_a_machine_with_another_key(
    database, tmp_path, client, settings
):
    client.post("/accounts/guest/")
    guest = get_user(client)
    command("backup", tmp_path / "backup")
    database.unlink()
    settings.SECRET_KEY = "that of a new machine"
    command("restore", tmp_path / "backup")
    assert client.get("/accounts/data/").json()["account"]["name"] == guest.username
    [login] = sessions.logins_of([client.session.session_key])
    assert login.user_id == guest.pk
    account.erase_sessions(user_id=guest.pk)
    assert client.get("/accounts/data/").status_code != 200


# portal backup


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("missing/copy", "There is no folder"),
        ("portal.sqlite3", "is the live database"),
        ("portal.sqlite3-wal", "is the live database"),
        ("link", "is the live database"),
        (".", "is not an ordinary file"),
        ("secret-key", "is not a backup"),
        ("serve.lock", "is not a backup"),
        ("marks.sqlite3", "is not a backup"),
        ("another-portal.sqlite3", "is not a backup"),
    ],
)
def test_a_backup_replaces_nothing_but_a_backup(database, name, words):
    folder = database.parent
    (folder / "link").symlink_to(database)
    (folder / "secret-key").write_text("Precious.")
    (folder / "serve.lock").touch()
    run(folder / "marks.sqlite3", "CREATE TABLE marks (pupil)")
    shutil.copy(database, folder / "another-portal.sqlite3")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert words in refusal_of("backup", folder / name)
    assert {file: file.read_bytes() for file in folder.iterdir()} == before


def test_a_backup_may_go_into_an_empty_file_that_was_made_for_it(database, tmp_path):
    (file := tmp_path / "tmp.x").touch()
    command("backup", file)
    assert (mark_of(file), mode_of(file)) == ("live", 0o600)


def test_on_postgresql_the_refusals_name_its_own_tools_and_no_daily_copy_is_made(
    now, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    for name, tool in {"backup": "pg_dump", "restore": "pg_restore"}.items():
        with pytest.raises(CommandError, match=tool):
            call_command(name, tmp_path / "copy")
    keeping.make_daily(now=now)
    assert list(tmp_path.iterdir()) == []


def test_with_no_database_yet_neither_file_is_made(database):
    database.unlink()
    assert "There is no database" in refusal_of("backup", database.parent / "copy")
    assert list(database.parent.iterdir()) == []


def test_a_damaged_database_does_not_replace_a_good_backup(database, copy):
    scribble_on(database)
    assert "damaged" in refusal_of("backup", copy)
    assert mark_of(copy) == "copied"


def test_a_backup_killed_at_any_step_leaves_a_whole_one_and_its_draft_is_swept(database, copy):
    left = []
    for step in count():
        mark(copy, "copied")
        if outcome_of(lambda: command("backup", copy), killed_at_step(step)) == DONE:
            break
        left.append((mark_of(copy), any(copy.parent.glob(".backup-*"))))
        files.sweep_drafts(copy.parent)
    assert {("copied", True), ("live", True)} <= set(left)
    assert (mark_of(copy), sorted(copy.parent.iterdir())) == ("live", [copy, database.parent])


def test_a_backup_that_is_stopped_in_mid_write_leaves_the_older_one(database, copy):
    for size in range(50_000, database.stat().st_size, 200_000):
        assert outcome_of(lambda: command("backup", copy), killed_at_byte(size)) == KILLED
        assert "Could not copy" in outcome_of(lambda: command("backup", copy), full_at(size))
        assert (mark_of(copy), sorted(copy.parent.iterdir())) == ("copied", [copy, database.parent])


def test_neither_a_draft_under_way_nor_a_folder_of_a_like_name_is_swept(tmp_path):
    (theirs := tmp_path / ".backup-20300107/marks").mkdir(parents=True)
    with files.draft_in(tmp_path) as draft:
        files.sweep_drafts(tmp_path)
        assert (draft.exists(), theirs.exists()) == (True, True)


# data/backups


def test_one_private_copy_is_made_in_each_of_the_portals_days(database):
    assert keeping.latest() is None
    with timezone.override("America/Mexico_City"):
        for hours in (0, 1, 17, 19, 20):  # Its midnight is 18 hours on.
            make_daily(MONDAY + timedelta(hours=hours))
    daily = keeping.copies("daily")
    assert list(daily.values()) == [MONDAY, keeping.latest()]
    assert keeping.latest() == MONDAY + timedelta(hours=19)
    assert {(mark_of(file), mode_of(file)) for file in daily} == {("live", 0o600)}


def test_a_dump_by_compose_counts_as_the_latest_but_not_its_draft(database):
    make_daily(MONDAY)
    for name in ("daily-20300108-120000.dump", "daily-20300109-120000.dump.draft"):
        (keeping.folder() / name).touch()
    assert keeping.latest() == MONDAY + timedelta(days=1)


def test_copies_thin_to_a_week_of_days_and_two_months_of_weeks_and_outlast_a_holiday(database):
    for day in range(100):
        keeping.place_for("daily", MONDAY + timedelta(day)).touch()
    (theirs := keeping.folder() / "daily-20300107-120000 for the head.sqlite3").touch()
    make_daily(MONDAY + timedelta(100))
    assert days_kept() == [*range(42, 92, 7), *range(94, 101)]
    make_daily(MONDAY + timedelta(200))
    assert (days_kept(), theirs.exists()) == ([*range(49, 92, 7), *range(95, 101), 200], True)


def test_on_a_small_disk_old_copies_make_way_but_never_the_last(database, monkeypatch, caplog):
    size = database.stat().st_size

    def with_room_for(copies):
        def usage(folder):
            used = sum(file.stat().st_size for file in folder.iterdir())
            return SimpleNamespace(free=int(copies * size) - used)

        monkeypatch.setattr(shutil, "disk_usage", usage)

    with_room_for(6.5)
    for day in range(5):
        make_daily(MONDAY + timedelta(day))
    assert days_kept() == [2, 3, 4]
    with_room_for(3.5)
    make_daily(MONDAY + timedelta(5))
    assert (days_kept(), "no room" in caplog.text) == ([2, 3, 4], True)
    with pytest.raises(failures.NoRoom):
        keeping.fresh_copy()


def test_a_damaged_database_makes_no_daily_copy(database, caplog):
    scribble_on(database)
    make_daily(MONDAY)
    assert (list(keeping.folder().iterdir()), "damaged" in caplog.text) == ([], True)


def test_a_copy_waits_for_no_writer_and_holds_only_what_is_committed(database, monkeypatch):
    monkeypatch.setattr(files, "WAIT_SECONDS", 0)
    with closing(sqlite3.connect(database)) as writer:
        writer.execute("UPDATE sockets_tally SET name = 'under way'")
        assert mark_of(keeping.fresh_copy()) == "live"


def test_few_downloads_are_kept_and_they_are_not_the_daily_copy(database):
    made = [keeping.fresh_copy() for _ in range(4)]
    assert (sorted(keeping.folder().iterdir()), keeping.latest()) == (made[-2:], None)


def test_the_latest_upgrades_keep_a_copy_each_however_often_one_is_tried(database):
    made = []
    for upgrade in range(4):
        run(database, NEWER.replace("9999", str(upgrade)))
        keeping.copy_before_upgrade()
        made.append(keeping.copy_before_upgrade())
    assert sorted(keeping.folder().iterdir()) == made[-3:]


# portal restore


def test_a_restore_keeps_what_it_replaces_and_says_where(database, copy):
    before = copy.read_bytes()
    output = command("restore", copy)
    [kept] = keeping.copies("replaced")
    assert (mark_of(database), mark_of(kept), mode_of(kept)) == ("copied", "live", 0o600)
    assert (str(kept) in output, copy.read_bytes() == before) == (True, True)


@pytest.mark.parametrize(
    ("spoil", "failure"),
    [
        (lambda file: file.write_text("Marks for the term."), failures.NotACopy),
        (lambda file: file.write_text(""), failures.NotACopy),
        (lambda file: run(file, "DROP TABLE django_migrations"), failures.NotACopy),
        (lambda file: run(file, "DROP TABLE chat_message"), failures.Damaged),
        (lambda file: run(file, "DELETE FROM django_migrations WHERE id = 1"), failures.Damaged),
        (lambda file: cut(file, 1), failures.Damaged),
        (lambda file: cut(file, 8192), failures.Damaged),
        (scribble_on, failures.Damaged),
        (lambda file: run(file, NEWER), failures.FromNewerRelease),
    ],
)
def test_a_bad_copy_is_refused_before_anything_is_touched(database, copy, spoil, failure):
    spoil(copy)
    with pytest.raises(failure):
        restoring.restore(copy)
    assert (list(database.parent.iterdir()), mark_of(database)) == ([database], "live")


@pytest.mark.parametrize(
    "spoil", [scribble_on, lambda file: cut(file, 8192), lambda file: file.write_text("Noise.")]
)
def test_a_damaged_database_is_replaced_and_kept_byte_for_byte(database, copy, spoil):
    spoil(database)
    damaged = database.read_bytes()
    command("restore", copy)
    [kept] = keeping.copies("replaced")
    assert (mark_of(database), kept.read_bytes() == damaged) == ("copied", True)
    assert mode_of(database) == mode_of(kept) == 0o600


def test_the_log_of_a_deleted_database_is_kept_and_not_played_over_the_copy(database, copy):
    Tally.objects.update(name="in the log")
    log = files.parts_of(database)[1]
    logged = log.read_bytes()
    connection.close()
    database.unlink()
    log.write_bytes(logged)
    command("restore", copy)
    assert mark_of(database) == "copied"
    assert [file.read_bytes() for file in keeping.folder().iterdir()] == [logged]


def test_a_copy_with_pages_of_another_size_is_restored(database, copy):
    with closing(sqlite3.connect(copy)) as link:
        link.executescript("PRAGMA page_size=1024; VACUUM")
    command("restore", copy)
    assert mark_of(database) == "copied"


def test_a_restore_is_refused_while_a_server_holds_the_folder(database, copy):
    with FileLock(database.parent / "serve.lock"):
        assert "Stop it" in refusal_of("restore", copy)
    assert mark_of(database) == "live"


def test_a_restore_is_refused_while_a_server_with_no_lock_pulses(database, copy, monkeypatch):
    clock.pulse()
    monkeypatch.setattr("time.sleep", lambda _: clock.pulse(timezone.now() + timedelta(seconds=1)))
    assert "Stop it" in refusal_of("restore", copy)
    monkeypatch.setattr("time.sleep", lambda _: None)
    assert "Restored" in command("restore", copy)


def test_a_server_goes_on_with_the_restored_rows_and_their_play_time(database, copy):
    run(copy, "REPLACE INTO sockets_uptime (id, alive_at, downtime) VALUES (1, 90000, 30000)")
    clock.pulse()
    link = connection.connection
    restoring.restore(copy)
    assert (Tally.objects.get().name, connection.connection) == ("copied", link)
    assert clock.now().play == 60_000


def test_a_restore_killed_at_any_step_is_all_or_nothing(database, copy):
    left = set()
    for step in count(0, 4):
        mark(database, "live")
        shutil.rmtree(keeping.folder(), ignore_errors=True)
        outcome = outcome_of(lambda: command("restore", copy), killed_at_step(step))
        left.add((outcome, mark_of(database), *map(mark_of, keeping.copies("replaced"))))
        if outcome == DONE:
            break
    assert left == {
        (KILLED, "live"),
        (KILLED, "live", "live"),
        (KILLED, "copied", "live"),
        (DONE, "copied", "live"),
    }
    assert list(database.parent.rglob(".backup-*")) == []


def test_a_restore_that_is_stopped_in_mid_write_changes_nothing(database, copy):
    # The log is a little longer than the copy, so the last is met while putting it in place.
    for size in (100_000, copy.stat().st_size):
        assert outcome_of(lambda: command("restore", copy), killed_at_byte(size)) == KILLED
        assert mark_of(database) == "live"
        assert "Nothing was changed" in outcome_of(lambda: command("restore", copy), full_at(size))
        assert mark_of(database) == "live"
    assert len(keeping.copies("replaced")) == 2


# Starting


def test_a_newer_database_is_refused_with_the_way_back(database):
    run(database, NEWER)
    for start in (upgrades.check_not_newer, upgrades.bring_up_to_date):
        with pytest.raises(CommandError, match=r"^.*newer release.*portal restore.*$"):
            start()


def test_so_is_a_newer_postgresql(db):
    upgrades.check_not_newer()
    MigrationRecorder(connection).record_applied("accounts", "9999_later")
    with pytest.raises(CommandError, match=r"^.*newer release.*dump.*$"):
        call_command("migrate")


def test_a_damaged_database_is_not_blamed_on_permissions(database):
    database.write_text("Noise.")
    with pytest.raises(CommandError, match=r"damaged\. `portal restore"):
        upgrades.bring_up_to_date()


def test_a_start_makes_an_old_database_private_and_a_new_one_too(database):
    Tally.objects.update(total=1)
    parts = files.parts_of(database)[:3]
    for part in parts:
        part.chmod(0o664)
    upgrades.check_not_newer()
    assert set(map(mode_of, parts)) == {0o600}
    connection.close()
    database.unlink()
    upgrades.check_not_newer()
    assert set(map(mode_of, parts)) == {0o600}
