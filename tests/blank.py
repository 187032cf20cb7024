"""Portals with no players yet. Making the tables and the static files is most of a first start.

So a test process makes them once, with the portal's own commands, and each test takes a copy.
"""

import shutil
import subprocess
from functools import cache

from django.conf import settings

from tests.needs import need
from tools.stack import Portal, Postgres

_PREPARE = """
from django.core.management import call_command
from portal import static_files
call_command("migrate", skip_checks=True)
static_files.collect()
"""


def portal(*program, **more):
    """On SQLite, in a data folder of its own."""
    server = Portal(*program, **more)
    shutil.copytree(
        _data_folder(), server.env["PORTAL_DATA_DIR"], ignore=shutil.ignore_patterns("secret-key")
    )
    return server


def database(postgres, name):
    """Its address."""
    url = postgres.create(name)
    subprocess.run([need("pg_restore"), "-d", url], input=_dump(), check=True)
    return url


@cache
def _data_folder():
    folder = settings.DATA_DIR / "blank"
    Portal(PORTAL_DATA_DIR=folder).run("shell", "-c", _PREPARE)
    return folder


@cache
def _dump():
    with Postgres() as postgres:
        url = postgres.create("blank")
        Portal(DATABASE_URL=url, PORTAL_DATA_DIR=settings.DATA_DIR).run("migrate", "--skip-checks")
        return subprocess.check_output([need("pg_dump"), "--format=custom", url])
