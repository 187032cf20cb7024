"""Install a released commit apart, play on it, and write its folder in tests/upgrade/formats."""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.utils.module_loading import import_string

from tools.programs import path_of
from tools.release import dumps, migrations, outline
from tools.stack import Portal, Postgres, environment

ROOT = Path(__file__).resolve().parents[2]
FORMATS = ROOT / "tests/upgrade/formats"
STORY = "tests.upgrade.story.play"
"""It drives a server with the tests' own players, so it lives beside them."""
SECRET_KEY = "known to all, and only for the upgrade tests"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.release", description=__doc__)
    parser.add_argument("format", type=int, help="the number of the format, and so of its folder")
    parser.add_argument("commit", help="the commit that was released")
    arguments = parser.parse_args()
    commit = _git("rev-parse", "--verify", f"{arguments.commit}^{{commit}}").decode().strip()
    with TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="portal.settings", PORTAL_DATA_DIR=scratch)
        django.setup()
        source = _extract(commit, Path(scratch) / "source")
        files = record(source, _install(source, Path(scratch) / "env"))
    folder = FORMATS / str(arguments.format)
    folder.mkdir(exist_ok=True)
    for name, text in {"commit.txt": f"{commit}\n", **files}.items():
        (folder / name).write_text(text, encoding="utf-8")
    print(f"Wrote {folder.relative_to(ROOT)}")


def record(source: Path, programs: Path) -> dict[str, str]:
    """The text of each file, given the release's source and the `bin` of its environment."""
    files = {
        "migrations.json": _as_json(migrations.digests_in(source)),
        "outline.txt": outline.printed_by(programs / "python"),
    }
    files["sqlite.json"], files["sqlite.sql"] = _play(programs, dumps.of_sqlite)
    with Postgres() as postgres:
        files["postgresql.json"], files["postgresql.sql"] = _play(
            programs, dumps.of_postgresql, DATABASE_URL=postgres.create("released")
        )
    return files


def _play(programs: Path, dump: Callable[[Portal], str], **settings: str) -> tuple[str, str]:
    """What the players took away with them, and what the server was left with."""
    settings |= {"PORTAL_SECRET_KEY": SECRET_KEY, "PORTAL_RATE_LIMITS": "off"}
    with Portal(programs / "portal", **settings) as server:
        notes = import_string(STORY)(server)
        stopped_at = datetime.now(UTC).isoformat()
        return _as_json({"stopped_at": stopped_at, "secret_key": SECRET_KEY, **notes}), dump(server)


def _extract(commit: str, folder: Path) -> Path:
    folder.mkdir()
    subprocess.run(["tar", "-x", "-C", folder], input=_git("archive", commit), check=True)
    return folder


def _install(source: Path, folder: Path) -> Path:
    """With the release's own versions of the libraries, which have migrations too."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run(
        [folder / "bin/pip", "install", "--quiet", "-c", source / "constraints.txt", source],
        env=environment(),
        check=True,
    )
    return folder / "bin"


def _git(*command: str) -> bytes:
    done = subprocess.run([path_of("git"), *command], cwd=ROOT, capture_output=True)
    if done.returncode:
        sys.exit(f"git {' '.join(command)}: {done.stderr.decode().strip()}")
    return done.stdout


def _as_json(value: object) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    main()
