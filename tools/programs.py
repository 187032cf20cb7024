"""The programs that the tests drive. As root on Debian or Ubuntu, this installs missing ones."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PACKAGES = {
    "initdb": "postgresql",
    "redis-server": "redis-server",
    "chromium": "chromium",
    "caddy": "caddy",
    "docker-compose": "docker-compose",
    "npm": "npm",
    "git": "git",
}
_OTHER_NAMES = {"chromium": ["chromium-browser", "google-chrome"]}
# Debian keeps PostgreSQL's programs off the path.
_FOLDERS = "usr/lib/postgresql/*/bin"


def find(program: str) -> str | None:
    folders = sorted(map(str, Path("/").glob(_FOLDERS)), reverse=True)
    path = os.pathsep.join([*folders, os.environ.get("PATH", "")])
    names = [program, *_OTHER_NAMES.get(program, [])]
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def path_of(program: str) -> str:
    found = find(program)
    if found is None:
        raise FileNotFoundError(how_to_install(program))
    return found


def how_to_install(program: str) -> str:
    package = PACKAGES.get(program, "postgresql")
    return f"{program} is missing. Install it with: sudo apt-get install {package}"


def main() -> None:
    missing = [program for program in PACKAGES if not find(program)]
    if missing and os.geteuid() == 0 and shutil.which("apt-get"):
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        for program in missing:
            subprocess.run(
                ["apt-get", "install", "-qq", "-y", "--no-install-recommends", PACKAGES[program]],
                env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"},
                check=False,
            )
    missing = [program for program in missing if not find(program)]
    for program in missing:
        print(f"*** SKIPPING some checks: {how_to_install(program)}", file=sys.stderr)
    if missing and os.environ.get("CI") == "true":
        sys.exit("With CI=true nothing may be skipped.")


if __name__ == "__main__":
    main()
