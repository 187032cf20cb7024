"""A writer on SQLite that kept its turn would stop the whole portal."""

import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler


@pytest.fixture
def writer(tmp_path, django_db_blocker):
    links = []

    def connect(name="portal"):
        options = {"transaction_mode": "IMMEDIATE", "timeout": 0.01}
        database = {"ENGINE": "core.sqlite", "NAME": tmp_path / name, "OPTIONS": options}
        links.append(ConnectionHandler({"default": database})["default"])
        return links[-1]

    with django_db_blocker.unblock():
        yield connect
        for link in links:
            link.close()


def begin(link):
    link.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)
    return link


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_the_turn_passes_however_a_transaction_ends_and_each_file_has_its_own(writer, ending):
    first = begin(writer())
    with pytest.raises(OperationalError, match="locked") as refused:
        begin(writer())
    assert refused.value.__cause__ is None  # It was not SQLite that it waited for.
    begin(writer("draft"))
    getattr(first, ending)()
    assert begin(writer()).connection.in_transaction


def test_a_writer_that_another_process_kept_out_keeps_nobody_out(writer, tmp_path):
    with closing(sqlite3.connect(tmp_path / "portal")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(OperationalError, match="locked"):
            begin(writer())
    assert begin(writer()).connection.in_transaction
