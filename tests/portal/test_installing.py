"""`make run` on a Python that lacks something, and the pins on each Python that is promised."""

import os
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from hosting.environment import ASSETS
from tools.pythons import TESTED
from tools.stack import environment

pytestmark = pytest.mark.patient

# Installing the real portal takes a minute, and `test_installed` does that.
SMALL_PROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "small"
version = "1"
scripts = {portal = "small:main"}
"""


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "checkout"
    shutil.copytree(ASSETS / "tools", folder / "tools")
    for name in ("Makefile", "constraints.txt"):
        shutil.copy(ASSETS / name, folder)
    (folder / "pyproject.toml").write_text(SMALL_PROJECT)
    (folder / "small.py").write_text("def main(): print('Serving.')")
    return folder


def make_run(checkout, python, **settings):
    return subprocess.run(
        ["make", "--no-print-directory", "run", f"PYTHON={python}"],
        cwd=checkout,
        env=environment(MAKEFLAGS="", **settings),
        capture_output=True,
        text=True,
    )


class DebianPython:
    """This Python without `ensurepip`, which Debian packs apart as python3-venv."""

    def __init__(self, prefix):
        self.real_library = Path(sysconfig.get_path("stdlib"))
        self.library = prefix / self.real_library.relative_to(sys.base_prefix)
        self.library.mkdir(parents=True)
        for entry in [*self.real_library.iterdir(), *self.real_library.parent.glob("lib*")]:
            if entry.name != "ensurepip":
                is_module = entry.parent == self.real_library
                (self.library if is_module else self.library.parent).joinpath(
                    entry.name
                ).symlink_to(entry)
        (prefix / "bin").mkdir()
        self.program = shutil.copy(os.path.realpath(sys.executable), prefix / "bin/python3")

    def install_venv_package(self):
        (self.library / "ensurepip").symlink_to(self.real_library / "ensurepip")


def test_without_python3_venv_it_names_the_package_and_works_once_that_is_there(checkout, tmp_path):
    python = DebianPython(tmp_path / "debian")

    def is_refused_by_name():
        done = make_run(checkout, python.program)
        return done.returncode != 0 and "python3-venv" in done.stderr

    assert is_refused_by_name()
    assert not (checkout / ".venv").exists()

    halfway = subprocess.run([python.program, "-m", "venv", checkout / ".venv"])
    assert (halfway.returncode, (checkout / ".venv/bin/python").exists()) == (1, True)
    assert is_refused_by_name()

    python.install_venv_package()
    done = make_run(checkout, python.program)
    assert done.stdout.endswith("Serving.\n"), done.stderr
    assert make_run(checkout, python.program).stdout == "Serving.\n"


def posing_as(version, folder):
    """Settings under which this Python gives another version to a script that it runs."""
    (folder / "sitecustomize.py").write_text(
        f"import sys\nif sys.orig_argv[1] != '-m': sys.version_info = {version}"
    )
    return {"PYTHONPATH": folder, "PIP_NO_INDEX": 1}


def test_a_python_that_is_too_old_is_refused_with_the_versions_that_work(checkout, tmp_path):
    done = make_run(checkout, sys.executable, **posing_as((3, 9, 2), tmp_path))
    assert f"needs Python {TESTED[0]} to {TESTED[-1]}, and this is 3.9." in done.stderr
    assert (done.returncode, (checkout / ".venv").exists()) == (2, False)


def test_a_python_newer_than_those_tested_is_tried_with_a_warning(checkout, tmp_path):
    done = make_run(checkout, sys.executable, **posing_as((3, 99, 0), tmp_path))
    assert f"tested on Python {TESTED[0]} to {TESTED[-1]}, and this is 3.99." in done.stderr
    assert "Installing into .venv" in done.stdout


def pins_for(version):
    """pip judges markers by the Python that it runs on, whichever it is asked about."""
    lines = (ASSETS / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    python = {"python_version": version, "python_full_version": f"{version}.0"}
    return [pin for pin in pins if pin.marker is None or pin.marker.evaluate(python)]


def is_built_for_one_python(name):
    wheels = [each.read_text("WHEEL") or "" for each in metadata.distributions(name=name)]
    return any("Tag: cp" in wheel for wheel in wheels) or name == "autobahn"


@pytest.mark.parametrize("version", TESTED)
def test_each_compiled_library_is_pinned_to_a_version_with_a_wheel(version, tmp_path):
    compiled = [
        f"{p.name}{p.specifier}" for p in pins_for(version) if is_built_for_one_python(p.name)
    ]
    assert {"numpy", "autobahn"} <= {pin.partition("==")[0] for pin in compiled}
    options = ["--quiet", "--no-deps", "--only-binary=:all:", f"--python-version={version}"]
    done = subprocess.run(
        [sys.executable, "-m", "pip", "download", *options, "--dest", tmp_path, *compiled],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr[-2000:]
