"""The portal's own settings, pointed at this test process's throwaway services."""

import atexit
import gc
import os
import shutil
import tempfile

from tools.stack import environment, free_port

POSTGRES_PORT, REDIS_PORT = free_port(), free_port()
_data = tempfile.mkdtemp(prefix="portal-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)

_wanted = environment(
    DJANGO_SETTINGS_MODULE="tests.settings",
    DJANGO_ALLOW_ASYNC_UNSAFE="true",  # Playwright runs an event loop on the tests' thread.
    DATABASE_URL=f"postgres://portal@127.0.0.1:{POSTGRES_PORT}/portal",
    REDIS_URL=f"redis://127.0.0.1:{REDIS_PORT}/0",
    PORTAL_DATA_DIR=_data,
    PORTAL_DATABASE_POOL="off",
    PORTAL_RATE_LIMITS="off",
)
os.environ.clear()
os.environ.update(_wanted)

# Python's own threshold is 700, at which a tenth of a test's time goes on looking for garbage.
gc.set_threshold(50_000)

from portal.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["tests.hashers.CheapArgon2"]

# Collecting static files is for real servers, which the live tests start.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
