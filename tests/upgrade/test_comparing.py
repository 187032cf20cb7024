"""The upgrade test's own tools: it must notice a loss, and its data must not age."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.upgrade.changes import WHOLE_ROWS, Change, never_made, unexplained
from tests.upgrade.contents import contents_of
from tests.upgrade.later import release_with
from tests.upgrade.released import DOWN_FOR, FORMATS, VENDORS, Released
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


@pytest.mark.parametrize("vendor", VENDORS)
def test_a_migration_is_caught_for_each_thing_that_it_loses_and_for_nothing_it_adds(
    load, vendor, tmp_path
):
    database, settings = load(Released(FORMATS[0], vendor))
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


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("when", ["2020-02-29 00:00:30", "2031-07-01 12:00", "2040-12-31 23:59:59"])
def test_the_data_is_minutes_old_whenever_it_is_loaded(tmp_path, format, when):
    now = datetime.fromisoformat(when).replace(tzinfo=UTC)
    tables = contents_of(Released(format, "sqlite").into_sqlite(tmp_path, now))
    stopped_at = now - DOWN_FOR

    def minutes_before_the_stop(table, column, less=timedelta(0)):
        times = [datetime.fromisoformat(row[column]) - less for row in tables[table].values()]
        return [(stopped_at - at.replace(tzinfo=UTC)) / timedelta(minutes=1) for at in times]

    sessions = minutes_before_the_stop("django_session", "expire_date", less=timedelta(90))
    for ages in (sessions, minutes_before_the_stop("battleship_match", "created_at")):
        assert 0 < min(ages) <= max(ages) < 10
    assert [row["day"] for row in tables["trencadis_daily"].values()] == [str(stopped_at.date())]
    [uptime] = tables["sockets_uptime"].values()
    assert 0 < stopped_at.timestamp() - uptime["alive_at"] / 1000 < 5
    play_time = uptime["alive_at"] - uptime["downtime"]
    visits = tables.get("sockets_visit") or tables["battleship_visit"]
    assert abs(play_time - max(visit["seen_ms"] for visit in visits.values())) < 6000
