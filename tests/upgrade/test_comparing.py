"""The upgrade test's own tools: it must notice a loss, and its data must not age."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.upgrade.changes import WHOLE_ROWS, Change, never_made, unexplained
from tests.upgrade.contents import contents_of
from tests.upgrade.later import release_with
from tests.upgrade.released import FORMATS, Released
from tools.stack import Portal

pytestmark = pytest.mark.patient

LOSSY = [
    "DELETE FROM accounts_block WHERE id = 1",
    "UPDATE accounts_user SET email = '' WHERE username = 'Núria'",
    "ALTER TABLE trencadis_score DROP COLUMN levels",
    "DROP TABLE account_emailconfirmation",
]
HARMLESS = [
    "ALTER TABLE chat_room ADD COLUMN topic text",
    "CREATE TABLE later_cup (id integer PRIMARY KEY)",
    "INSERT INTO auth_group (name) VALUES ('Referees')",
]


def test_a_migration_is_caught_for_each_thing_that_it_loses_and_for_nothing_it_adds(load, tmp_path):
    database, settings = load()
    Portal(**settings).run("migrate")
    before = contents_of(database)
    Portal(**settings, **release_with(tmp_path, HARMLESS, *([step] for step in LOSSY))).run(
        "migrate"
    )
    assert sorted(unexplained(before, contents_of(database), [])) == [
        "account_emailconfirmation is gone",
        "accounts_block 1 is gone",
        "accounts_user 2: email was 'nuria@example.org' and is ''",
        "trencadis_score 2: levels was 1 and is gone",
    ]


def test_a_deliberate_change_excuses_only_its_own_rows_and_columns():
    before = {"seat": {n: {"id": n, "shots": 5, "hits": 2} for n in (1, 2, 3)}}
    after = {"seat": {n: {"id": n, "shots": 0, "hits": 0} for n in (1, 2)}}
    first = Change("seat", ["shots"], where=lambda row: row["id"] == 1, why="Miscounted.")
    idle = Change("visit", WHOLE_ROWS, why="Transient.")
    assert unexplained(before, after, [first, idle]) == [
        "seat 1: hits was 2 and is 0",
        "seat 2: shots was 5 and is 0",
        "seat 2: hits was 2 and is 0",
        "seat 3 is gone",
    ]
    assert never_made(before, after, [first, idle]) == ["Transient."]
    assert "seat 3 is gone" not in unexplained(before, after, [Change("seat", WHOLE_ROWS, why="")])


@pytest.mark.parametrize("years", [-3, 10])
def test_the_data_is_a_day_old_whenever_it_is_loaded(tmp_path, years):
    now = datetime.now(UTC) + timedelta(365 * years)
    tables = contents_of(Released(FORMATS[0], "sqlite").into_sqlite(tmp_path, now))

    def days_ahead(table, column):
        times = [datetime.fromisoformat(row[column]) for row in tables[table].values()]
        return [(time.replace(tzinfo=UTC) - now) / timedelta(1) for time in times]

    assert all(88 < days < 90 for days in days_ahead("django_session", "expire_date"))
    assert all(-1.01 < days < 0 for days in days_ahead("chat_message", "created_at"))
    assert all(-2.01 < days < 0 for days in days_ahead("trencadis_daily", "day"))
    [uptime] = tables["sockets_uptime"].values()
    assert 0 < now.timestamp() - uptime["alive_at"] / 1000 < 25 * 60 * 60
    play_time = uptime["alive_at"] - uptime["downtime"]
    assert all(abs(play_time - v["seen_ms"]) < 6000 for v in tables["battleship_visit"].values())
