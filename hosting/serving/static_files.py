"""Static files, hashed and compressed into the data folder so that browsers keep them for good."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import django
from django.conf import settings
from django.core.management import call_command
from filelock import FileLock
from servestatic.storage import CompressedManifestStaticFilesStorage

from core import games

_IMPORT = re.compile(r'^@import "(.+)";$', re.MULTILINE)


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Iterator[Any]:
        """Join each stylesheet with what it imports, so that it costs a page one request."""
        for name, (storage, path) in paths.items():
            source = Path(storage.path(path))
            if source.suffix == ".css" and _IMPORT.search(source.read_text("utf-8")):
                Path(self.path(name)).write_text(_joined(source), "utf-8")
                paths[name] = (self, name)
        yield from super().post_process(paths, **options)


def _joined(stylesheet: Path) -> str:
    text = stylesheet.read_text("utf-8")
    return _IMPORT.sub(lambda found: _joined(stylesheet.parent / found[1]), text)


def collect() -> None:
    """Do nothing if the files are those of last time. Earlier versions stay, for open pages."""
    digest = hashlib.sha256(django.__version__.encode())
    folders = [
        *settings.STATICFILES_DIRS,
        *(Path(g.path, "static") for g in games.every().values()),
    ]
    for path in sorted(path for folder in folders for path in folder.rglob("*.*")):
        digest.update(path.name.encode() + path.read_bytes())
    stamp = settings.STATIC_ROOT / ".collected"
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not stamp.exists() or stamp.read_text() != digest.hexdigest():
            call_command("collectstatic", interactive=False, verbosity=0)
            stamp.write_text(digest.hexdigest())
