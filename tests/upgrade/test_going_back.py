"""The copy that is kept before a SQLite database is migrated."""

import re
import stat
from pathlib import Path

import pytest

from tests.accidents import everything_in
from tests.upgrade.contents import contents_of
from tests.upgrade.later import FAILS, release_with
from tests.upgrade.released import FORMATS, Released
from tools.stack import Portal, eventually

pytestmark = pytest.mark.patient

LOSSY = ["DELETE FROM accounts_block"]


@pytest.fixture
def database(tmp_path):
    (tmp_path / "data").mkdir()
    return Released(FORMATS[-1], "sqlite").into_sqlite(tmp_path / "data")


def later_portal(database, *migrations, atomic=True, **settings):
    later = release_with(database.parent.parent, *migrations, atomic=atomic)
    return Portal(PORTAL_DATA_DIR=database.parent, **later, **settings)


def copies_of(database):
    return sorted(database.parent.glob("backups/*.sqlite3"))


def copy_named_in(output):
    [path] = re.findall(r"is kept at (.+)", output)
    return Path(path)


def test_serving_keeps_a_private_copy_that_leads_back_to_the_released_data(database):
    released = everything_in(database)
    with later_portal(database, LOSSY) as server:
        eventually(lambda: "is at http" in server.log)
        kept = copy_named_in(server.log)
    assert (copies_of(database), stat.S_IMODE(kept.stat().st_mode)) == ([kept], 0o600)
    assert contents_of(database)["accounts_block"] == {}
    assert everything_in(kept) == released

    today = Portal(PORTAL_DATA_DIR=database.parent)
    with pytest.raises(RuntimeError, match=r"^CommandError: .*newer release.*restore.*\n$"):
        today.run("serve", "--port", "0")
    today.run("restore", str(kept))
    assert contents_of(database)["accounts_block"] == contents_of(kept)["accounts_block"] != {}


def test_the_demo_keeps_a_copy(database):
    released = everything_in(database)
    output = later_portal(database, LOSSY).run("demo", "--remove")
    assert everything_in(copy_named_in(output)) == released


def test_a_bots_token_is_all_that_is_printed_by_the_command_that_upgrades(database):
    assert len(later_portal(database, LOSSY).run("bot", "Marvin").split()) == 1
    assert len(copies_of(database)) == 1


def test_nothing_is_upgraded_or_moved_under_a_running_server(database, postgres):
    elsewhere = {"DATABASE_URL": postgres.create("not_moved")}
    with Portal(PORTAL_DATA_DIR=database.parent):
        for command, settings in (("demo", {}), ("move_to_postgres", elsewhere)):
            with pytest.raises(RuntimeError, match="The portal is running"):
                later_portal(database, LOSSY, **settings).run(command)
    assert contents_of(database)["accounts_block"] != {}


def test_moving_to_postgresql_keeps_a_copy(database, postgres):
    released = everything_in(database)
    portal = later_portal(database, LOSSY, DATABASE_URL=postgres.create("moved_from_a_release"))
    assert everything_in(copy_named_in(portal.run("move_to_postgres"))) == released


def test_a_failed_migration_undoes_the_whole_upgrade_and_its_retry_keeps_one_copy(database):
    released = everything_in(database)
    with pytest.raises(RuntimeError, match="no_such_table"):
        later_portal(database, [*LOSSY, FAILS], atomic=False).run("migrate")
    assert everything_in(database) == released
    good = copy_named_in(later_portal(database, LOSSY).run("migrate"))
    assert (copies_of(database), everything_in(good)) == ([good], released)

    upgraded = everything_in(database)
    newer = copy_named_in(later_portal(database, LOSSY, LOSSY).run("migrate"))
    assert (copies_of(database), everything_in(newer)) == ([good, newer], upgraded)


def test_no_copy_is_made_of_a_new_database_or_when_nothing_is_applied(tmp_path):
    database = tmp_path / "data/portal.sqlite3"
    portal = Portal(PORTAL_DATA_DIR=database.parent)
    portal.run("migrate")
    portal.run("migrate")
    assert "later.0001_step" in later_portal(database, LOSSY).run("migrate", "--plan")
    assert copies_of(database) == []


def test_nothing_is_migrated_if_the_copy_cannot_be_made(database):
    released = everything_in(database)
    (database.parent / "backups").write_text("A file is in the folder's way.")
    with pytest.raises(RuntimeError, match=r"^CommandError: Could not keep a copy in .*\n$"):
        later_portal(database, LOSSY).run("migrate")
    assert everything_in(database) == released
