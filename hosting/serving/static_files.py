"""Static files, hashed and compressed into the data folder so that browsers keep them for good."""

import hashlib

import django
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock
from servestatic.storage import CompressedManifestStaticFilesStorage


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True


def collect() -> None:
    """Do nothing if the files are those of last time. Earlier versions stay, for open pages."""
    digest = hashlib.sha256(django.__version__.encode())
    for path in sorted(settings.STATICFILES_DIRS[0].rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    stamp = settings.STATIC_ROOT / ".collected"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(digest.hexdigest())
