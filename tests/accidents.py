"""Killing a command, or filling its disk, in a fork of this process: Python is slow to start."""

import os
import resource
import signal
import sqlite3
import sys
import traceback
from contextlib import closing, contextmanager
from io import StringIO
from itertools import count

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connections
from django.test import override_settings

KILLED, DONE = "killed", "done"


def run(database, statement):
    with closing(sqlite3.connect(database)) as connection, connection:
        return connection.execute(statement).fetchall()


def everything_in(database):
    """The tables' definitions too."""
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return list(connection.iterdump())


@contextmanager
def portal_on(database, blocker):
    """This thread is a portal on SQLite, whose data folder is the database's."""
    options = {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE"}
    sqlite = {"ENGINE": "core.sqlite", "NAME": str(database), "OPTIONS": options}
    usual = connections["default"]
    own = connections["default"] = type(connections)({"default": sqlite})["default"]
    try:
        with override_settings(DATA_DIR=database.parent), blocker.unblock(), closing(own):
            yield
    finally:
        connections["default"] = usual


def command(*words):
    with closing(connections["default"]):
        call_command(*map(str, words), stdout=(output := StringIO()))
    return output.getvalue()


def outcome_of(work, accident):
    """`KILLED`, `DONE`, or the words of its refusal."""
    connections["default"].close()
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            accident()
            work()
            os.write(writing, DONE.encode())
        except CommandError as error:
            os.write(writing, str(error).encode())
        except BaseException:
            os.write(writing, traceback.format_exc().encode())
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        said = pipe.read()
    os.waitpid(child, 0)
    assert "\n" not in said, said
    return said or KILLED


def killed_at_step(number, counts=lambda statement: True):
    """A step is a statement of SQL, or something done to a file beside or in the data folder."""
    steps, connect, near = count(), sqlite3.connect, str(settings.DATA_DIR.parent)

    def step(what):
        if counts(what) and next(steps) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    def traced(*args, **options):
        connection = connect(*args, **options)
        connection.set_trace_callback(step)
        return connection

    def audit(event, arguments):
        if event.startswith(("open", "os.", "shutil.", "sqlite3.")) and near in str(arguments):
            step(event)

    def accident():
        sqlite3.connect = sqlite3.dbapi2.connect = traced
        sys.addaudithook(audit)

    return accident


def full_at(size):
    """No file can grow past this many bytes."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def killed_at_byte(size):
    """In the middle of a write, where no step falls."""

    def accident():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        full_at(size)()

    return accident
