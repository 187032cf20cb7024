"""Sign-up, a match and a level in Firefox and in WebKit, the engine of Safari."""

import pytest
from selenium.webdriver import Keys

from battleship.rules.grid import Cell
from matches.models import Match
from tests.battleship.matches import HITS, MISSES, SHIPS
from tests.browser import engines
from tests.people import PASSWORD, unused
from tests.trencadis.games import solution_of


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit])
def tab(request):
    with request.param() as opened:
        yield opened


@pytest.fixture
def name(live, tab):
    """That of a player who has just signed up."""
    name = unused("Núria")
    tab.goto(f"{live.url}/accounts/signup/")
    for field, text in {"username": name, "password1": PASSWORD, "password2": PASSWORD}.items():
        tab.find(f"[name={field}]").send_keys(text)
    tab.click("main form button")
    tab.find(".masthead .me", name)
    yield name
    tab.driver.delete_all_cookies()
    tab.goto("about:blank")


def cell(side, name):
    row, column = Cell.parse(str(name))
    return f'#{side} [data-at="{row},{column}"]'


def test_a_newcomer_places_a_fleet_chats_and_wins_a_match(live, tab, name):
    host = live.player()
    code = host.create_match(mode="alternative")
    Match.objects.filter(code=code).update(first=0)
    wire = host.at_match(code)
    wire.send("place", ships=SHIPS)
    tab.goto(f"{live.url}/matches/{code}/")
    tab.click("main form button", "Join")
    tab.find("#dock")
    for ship in SHIPS:
        tab.click(cell("left", ship["at"]))
    tab.click("#ready")
    tab.find("#chat-text").send_keys("Bona sort", Keys.ENTER)
    assert wire.next("chat")["text"] == "Bona sort"
    wire.until(can_start=True)
    wire.send("start")
    if wire.until(status="playing")["turn"] == 0:
        wire.send("fire", cell=str(MISSES[0]))
    for target in HITS:
        tab.find("#turn.own")
        tab.click(cell("right", target))
        wire.until(last_shot={"by": 1, "cell": str(target)})
    tab.find("h1", "Victory")
    assert len(tab.all("#right .ship.sunk")) == len(SHIPS)


def test_a_newcomer_wins_a_level_by_dragging(live, tab, name):
    tab.goto(f"{live.url}/trencadis/levels/")
    tab.click("button.level.next")
    tab.find("#board [tabindex]:focus")
    for move in solution_of(tab.code):
        line, is_row = int(move.name[1]) - 1, move.name[0] == "R"
        tile = tab.find(
            f'#board [data-at="{line},4"]' if is_row else f'#board [data-at="4,{line}"]'
        )
        reach = round(tile.size["width"]) * (1 if move.name[2] == "+" else -1)
        tab.drag(tile, *((reach, 0) if is_row else (0, reach)))
    assert tab.find("#stars").get_attribute("aria-label") == "3 stars"
    tab.find("#ending button", "Next level")
