"""Portals with no players yet. Making the tables and the static files is most of a first start.

So they are made once, with the portal's own commands, and each test takes a copy.
"""

import os
import shutil
import subprocess
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from tests.needs import need
from tools.stack import Portal, Postgres

# `make test` gives its processes one empty folder to share.
_STORE = Path(os.environ.get("BLANK_PORTALS") or settings.DATA_DIR / "blank")
_PREPARE = """
from django.core.management import call_command
from hosting.serving import static_files
call_command("migrate", skip_checks=True)
static_files.collect()
"""


def portal(*program, **more):
    """On SQLite, in a data folder of its own."""
    server = Portal(*program, **more)
    shutil.copytree(
        _made_once(_data_folder),
        server.env["PORTAL_DATA_DIR"],
        ignore=shutil.ignore_patterns("secret-key"),
    )
    return server


def database(postgres, name):
    """Its address."""
    url = postgres.create(name)
    subprocess.run([need("pg_restore"), "-d", url, _made_once(_dump)], check=True)
    return url


def _made_once(make):
    path = _STORE / make.__name__
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            make(draft := path.with_suffix(".draft"))
            draft.rename(path)
    return path


def _data_folder(path):
    Portal(PORTAL_DATA_DIR=path).run("shell", "-c", _PREPARE)


def _dump(path):
    with Postgres() as postgres:
        url = postgres.create("blank")
        Portal(DATABASE_URL=url, PORTAL_DATA_DIR=settings.DATA_DIR).run("migrate", "--skip-checks")
        subprocess.run([need("pg_dump"), "--format=custom", "--file", path, url], check=True)
