"""Portals with no players yet. Making the tables and the static files is most of a first start.

So a test process makes them once, with the portal's own commands, and each test takes a copy.
"""

import shutil
import subprocess
from functools import cache

from django.conf import settings

from tests.needs import need
from tools.stack import Portal, Postgres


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
    server = Portal(PORTAL_DATA_DIR=folder)
    server.run("migrate")
    server.run("shell", "-c", "from portal import static_files; static_files.collect()")
    return folder


@cache
def _dump():
    with Postgres() as postgres:
        url = postgres.create("blank")
        Portal(DATABASE_URL=url, PORTAL_DATA_DIR=settings.DATA_DIR).run("migrate")
        return subprocess.check_output([need("pg_dump"), "--format=custom", url])
