"""What each release offered to programs and operators is still offered."""

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from textwrap import dedent

import pytest

from portal.environment import ASSETS
from tests.upgrade.released import FORMATS, text_of
from tools.release import migrations, names, outline

every_format = pytest.mark.parametrize("format", FORMATS)


@every_format
def test_released_migrations_are_unchanged(format):
    released = json.loads(text_of(format, "migrations.json"))
    current = migrations.digests_in(ASSETS)
    assert released
    assert [file for file, digest in released.items() if current.get(file) != digest] == []


@every_format
def test_released_names_and_arguments_are_still_there(format):
    faults = names.broken(text_of(format, "names.txt"), ASSETS)
    assert not faults, "\n".join(["Code written for the release would break:", *faults])


@every_format
def test_released_routes_commands_and_flags_are_still_there(format):
    current = outline.printed_by(Path(sys.executable))
    assert outline.broken(text_of(format, "outline.txt"), current) == []


GUNS = """
    from dataclasses import dataclass
    from typing import NamedTuple

    RANGE = 5

    def fire(cell, power=1, *, now): ...

    def _aim(): ...

    class Gun:
        def clear(self): ...

    @dataclass
    class Shot:
        by: int
        at: int

    class Cell(NamedTuple):
        row: int
        column: int
"""
FIRE = "def fire(cell, power=1, *, now): ..."
GUN = "class Gun:\n        def clear(self): ..."
ELSEWHERE = {
    "cannon": "def fire(cell, power=1, *, now): ...\nclass Base:\n    def clear(self): ...",
    "pistol": "def fire(cell, *, now): ...",
}


def faults_after(folder, old, new):
    assert old in GUNS
    for version, guns in {"before": GUNS, "after": GUNS.replace(old, new)}.items():
        package = folder / version / "fort"
        package.mkdir(parents=True)
        for module, text in {"__init__": "", "guns": guns, **ELSEWHERE}.items():
            (package / f"{module}.py").write_text(dedent(text))
    faults = names.broken(names.snapshot_of(folder / "before"), folder / "after")
    return [fault.removeprefix("fort.guns.") for fault in faults]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("RANGE = 5", "RANGE = 6"),
        ("def _aim(): ...", ""),
        ("power=1", "power=2"),
        ("power=1, *, now", "power=1, spin=0, *, now=None, loud=False"),
        ("power=1, *, now", "power=1, now=None"),
        ("at: int", "at: int\n        hit: bool = False"),
        (FIRE, "from fort.cannon import fire"),
        (FIRE, "from fort import cannon\n    fire = cannon.fire"),
        (GUN, "from fort.cannon import Base\n    class Gun(Base): ..."),
        (GUN, "from fort.cannon import Base\n    Gun = Base"),
        (GUN, "from collections import UserList\n    class Gun(UserList): ..."),
    ],
)
def test_a_change_that_breaks_no_caller_passes(tmp_path, old, new):
    assert faults_after(tmp_path, old, new) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("RANGE = 5", "", "RANGE is gone"),
        ("def clear", "def empty", "Gun.clear is gone"),
        (FIRE, "from fort.nowhere import fire", "fire is gone"),
        (FIRE, "if TYPE_CHECKING:\n        from fort.cannon import fire", "fire is gone"),
        (FIRE, "from fort.pistol import fire", "fire has lost the argument power"),
        ("def clear", "@property\n        def clear", "Gun.clear is no longer a function"),
        (", *, now", "", "fire has lost the argument now"),
        ("cell, power", "cell, /, power", "fire has lost the argument cell"),
        ("power=1", "spin=0, power=1", "fire has moved the argument power"),
        ("power=1, *", "*, power=1", "fire has moved the argument power"),
        ("power=1", "power", "fire now requires power"),
        ("now)", "now, by)", "fire now requires by"),
        ("at: int", "at: int\n        hit: bool", "Shot.__init__ now requires hit"),
        ("row: int", "deck: int\n        row: int", "Cell has moved the argument row"),
    ],
)
def test_a_change_that_breaks_a_caller_fails(tmp_path, old, new, fault):
    assert fault in faults_after(tmp_path, old, new)


def test_a_lost_route_or_route_name_fails_and_a_new_one_passes():
    released = "page /a/ first\npage /b/ second\npage /c/\nsocket /ws/a/"
    current = "page /a/ first\npage /b/ other\npage /c/ named\npage /ws/a/"
    assert outline.broken(released, current) == [
        "page /b/ has lost second",
        "socket /ws/a/ is gone",
    ]


def test_a_lost_flag_or_choice_fails_and_so_does_a_new_required_argument():
    before, after = ArgumentParser(), ArgumentParser()
    before.add_argument("change", choices=["add", "remove"])
    before.add_argument("--quiet")
    after.add_argument("verb", choices=["add", "list"], nargs="?")
    after.add_argument("name")
    after.add_argument("--loud")
    lines = [" ".join(["command team", *outline.arguments_of(each)]) for each in (before, after)]
    assert outline.broken(*lines) == [
        "command team has lost #1=remove",
        "command team has lost --quiet",
        "command team now requires #2",
    ]
