"""Says whether this Python can make the portal's `.venv`. It must run on ones that are too old."""

import sys
from importlib.util import find_spec

TESTED = ("3.11", "3.12", "3.13", "3.14", "3.15")


def main() -> None:
    major, minor = sys.version_info[:2]
    this, oldest, newest = f"{major}.{minor}", TESTED[0], TESTED[-1]
    if (major, minor) < tuple(map(int, oldest.split("."))):
        sys.exit(
            f"Portal needs Python {oldest} to {newest}, and this is {this}. "
            f"Install one, and name it: make run PYTHON=python{oldest}"
        )
    if find_spec("ensurepip") is None:
        sys.exit(
            "This Python cannot make a virtual environment. On Debian or Ubuntu, install "
            f"python3-venv and try again: sudo apt-get install python{this}-venv"
        )
    if this not in TESTED:
        print(
            f"Portal is tested on Python {oldest} to {newest}, and this is {this}. If it fails, "
            f"name an older one: rm -r .venv && make run PYTHON=python{newest}",
            file=sys.stderr,
        )


if __name__ == "__main__":
    main()
