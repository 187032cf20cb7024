"""The manual names all that a program or an operator can meet."""

import re

import portal.routing  # noqa: F401 - Through the sockets, it imports all that they can refuse.
from portal.environment import ASSETS
from sockets.refusal import Refusal

PAGES_ONLY = ("moderation.refusals",)


def descendants(kind):
    return [each for child in kind.__subclasses__() for each in (child, *descendants(child))]


def test_the_protocol_lists_every_error_code():
    listed = set(re.findall(r"`(\w+)`", (ASSETS / "docs/protocol.md").read_text()))
    codes = {kind.code for kind in descendants(Refusal) if kind.__module__ not in PAGES_ONLY}
    assert codes - listed == set()


def test_the_settings_page_lists_every_variable():
    source = "".join(
        (ASSETS / "portal" / name).read_text() for name in ("settings.py", "environment.py")
    )
    read = set(re.findall(r'\b(?:text|switch|choice|count|hosts|_url)\(\s*"([A-Z_]+)"', source))
    assert read == set(
        re.findall(r"^\| `([A-Z_]+)`", (ASSETS / "docs/settings.md").read_text(), re.M)
    )


def test_links_between_pages_lead_somewhere():
    for page in [*ASSETS.glob("*.md"), *(ASSETS / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page, target)
