"""Styles are written in small files, and reach a page joined."""

import re
from pathlib import Path

STATIC = Path(__file__).parents[2] / "static"


def test_every_component_comes_in_one_stylesheet_in_the_order_listed(served):
    visitor = served.visitor()
    address = re.search(r'"(/static/portal/components\.\w+\.css)"', visitor.get("/").text)[1]
    joined = visitor.get(address).text
    assert "@import" not in joined

    listed = re.findall(r'@import "(.+)";', (STATIC / "portal/components.css").read_text())
    pieces = [STATIC / "portal" / name for name in listed]
    assert sorted(pieces) == sorted((STATIC / "portal/components").iterdir())
    places = [joined.index(piece.read_text()) for piece in pieces]
    assert places == sorted(places)
