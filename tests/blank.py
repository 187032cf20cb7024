"""Portals with no players yet. Making the tables and the static files is most of a first start.

So they are made once, with the portal's own commands, and each test takes a copy. They are kept
until a file that they are made from changes.
"""

import hashlib
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from django.conf import settings
from filelock import FileLock

from hosting.environment import ASSETS
from tests.needs import need
from tools.stack import Portal, Postgres

_STORE = Path(os.environ.get("BLANK_PORTALS") or Path(sys.prefix, "blank-portals"))
_TABLES = ("constraints.txt", "portal/settings.py", "*/migrations/*.py")
_STATIC = ("static/**/*.*", "*/static/**/*.*")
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
        _made_once(_data_folder, *_TABLES, *_STATIC),
        server.env["PORTAL_DATA_DIR"],
        ignore=shutil.ignore_patterns("secret-key"),
    )
    return server


def hasty(database_url, **more):
    """On PostgreSQL, with the settings of `tests/hasty.py` and this process's secret key."""
    static_files()
    return Portal(
        DJANGO_SETTINGS_MODULE="tests.hasty",
        DATABASE_URL=database_url,
        PORTAL_DATA_DIR=settings.DATA_DIR,
        **more,
    )


def static_files():
    """Into this process's data folder."""
    if not settings.STATIC_ROOT.exists():
        made = _made_once(_data_folder, *_TABLES, *_STATIC)
        shutil.copytree(made / "static", settings.STATIC_ROOT)


def database(postgres, name):
    """Its address."""
    url = postgres.create(name)
    dump = _made_once(_dump, *_TABLES)
    subprocess.run([need("pg_restore"), "--single-transaction", "-d", url, dump], check=True)
    return url


@cache
def _made_once(make, *sources):
    files = sorted(file for pattern in sources for file in ASSETS.glob(pattern))
    digest = hashlib.sha256(b"".join(bytes(file) + file.read_bytes() for file in files))
    folder = _STORE / make.__name__
    path = folder / digest.hexdigest()
    with FileLock(folder.with_suffix(".lock")):
        if not path.exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make(draft := folder / "draft")
            draft.rename(path)
    return path


def _data_folder(path):
    Portal(PORTAL_DATA_DIR=path).run("shell", "-c", _PREPARE)


def _dump(path):
    with Postgres() as postgres:
        url = postgres.create("blank")
        Portal(DATABASE_URL=url, PORTAL_DATA_DIR=settings.DATA_DIR).run("migrate", "--skip-checks")
        subprocess.run([need("pg_dump"), "--format=custom", "--file", path, url], check=True)
