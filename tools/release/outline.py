"""The portal's routes and commands, one a line: a kind, then an address, or a name and its flags.

A release's own Python runs this file, so it imports nothing else from `tools`.
"""

import os
import re
import subprocess
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

DOCUMENTED = ("migrate", "createsuperuser", "changepassword")
"""Those of Django's own commands that an operator needs."""
REQUIRED = "!"


def printed_by(python: Path) -> str:
    """The outline of the portal that is installed for this Python, with the default settings."""
    with TemporaryDirectory() as folder:
        settings = {"DJANGO_SETTINGS_MODULE": "portal.settings", "PORTAL_DATA_DIR": folder}
        return subprocess.check_output(
            [python, "-P", __file__], env={"PATH": os.environ["PATH"], **settings}, text=True
        )


def broken(released: str, current: str) -> list[str]:
    offered = _read(current)
    faults = []
    for entry, old in _read(released).items():
        if entry not in offered:
            faults.append(f"{entry} is gone")
            continue
        new = offered[entry]
        faults += [f"{entry} has lost {word}" for word in old if word not in new]
        faults += [f"{entry} now requires {word}" for word in new if new[word] > old.get(word, 0)]
    return faults


def arguments_of(parser: ArgumentParser) -> Iterator[str]:
    """`--port`, `#1!`, `#1=add`: each flag, each position and each choice."""
    positions = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        for name in action.option_strings or [f"#{positions.index(action) + 1}"]:
            yield name + REQUIRED * (action.required and action.nargs != "*")
            yield from (f"{name}={choice}" for choice in action.choices or ())


def _read(outline: str) -> dict[str, dict[str, bool]]:
    """Each entry's words, and whether they are required."""
    entries: dict[str, dict[str, bool]] = {}
    for kind, name, *words in map(str.split, outline.splitlines()):
        if kind != "command":  # In format 1 a route's Python name follows, which is not promised.
            name, words = _address_and_choices(name)
        entry = entries.setdefault(f"{kind} {name}", {})
        entry.update({word.removesuffix(REQUIRED): word.endswith(REQUIRED) for word in words})
    return entries


def _address_and_choices(route: str) -> tuple[str, list[str]]:
    """What a view calls its arguments is no part of the address."""
    address = re.sub(r"\?P<\w+>", "", route)
    address = re.sub(r"<(?:(\w+):)?\w+>", lambda found: f"<{found[1] or 'str'}>", address)
    # A route that spells out its choices, as the admin's does its apps, may gain more.
    if listed := re.search(r"(?<=\()\w+(\|\w+)+", address):
        return address.replace(listed[0], "…"), listed[0].split("|")
    return address, []


def _routes(patterns: Iterable[Any], above: str) -> Iterator[str]:
    for each in patterns:
        route = above + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, route)
        else:
            yield route


def _commands() -> Iterator[str]:
    common = set(arguments_of(BaseCommand().create_parser("portal", "")))
    for name, app in sorted(get_commands().items()):
        if name in DOCUMENTED or not app.startswith(("django.", "allauth")):
            parser = load_command_class(app, name).create_parser("portal", name)
            own = [word for word in arguments_of(parser) if word not in common]
            yield " ".join(["command", name, *own])


def main() -> None:
    django.setup()
    from portal.routing import sockets

    pages = _routes(get_resolver().url_patterns, "page /")
    print(*pages, *_routes(sockets.routes, "socket /"), *_commands(), sep="\n")


if __name__ == "__main__":
    main()
