"""The example game, installed as its guide says, with no edit to the portal."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from hosting.environment import ASSETS
from tests import blank
from tests.api.programs import Program
from tests.browser import flaws
from tests.browser.windows import ON_ITS_SIDE, SMALL_PHONE, code_in, press
from tests.live import Live, using_database
from tools.stack import Portal

GAME = "four_in_a_row"
A_DRAW = "121212343434565656212121434343656565777777"


@pytest.fixture(scope="module")
def server(postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    source = shutil.copytree(ASSETS / "examples" / GAME, folder / "source")
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--quiet"]
    install = [sys.executable, "-m", "pip", "install", *offline, "--target", folder / "site"]
    subprocess.run([*install, source], check=True)
    database = blank.database(postgres, GAME)
    settings = {"PYTHONPATH": folder / "site", "PORTAL_RATE_LIMITS": "off"}
    with Portal(DATABASE_URL=database, **settings) as portal:
        yield portal
        assert "Traceback" not in portal.log, portal.log


@pytest.fixture
def live(server, django_db_blocker):
    with using_database(server, django_db_blocker), Live(server) as portal:
        yield portal


def play(wires, columns):
    """Whoever's turn it is drops the next disc."""
    by_seat = {wire.until(status="playing")["you"]: wire for wire in wires}
    for column in columns:
        state = wires[0].state
        by_seat[state["turn"]].send("drop", column=int(column))
        for wire in wires:
            wire.until(lambda now, before=state: now["columns"] != before["columns"])
    return wires[0].state


def test_friends_play_from_its_door_with_chat_a_clock_and_a_reload(live, windows):
    host = windows.of(live.player("host"))

    def look(name, page):
        assert list(flaws.of_layout(page)) == []
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/four-in-a-row/{name}.png")

    look("door", host)
    host.get_by_role("button", name="Four in a row").click()
    expect(host.locator("#invitation")).to_be_visible()
    friend = windows.open(live.url, host.url, device=SMALL_PHONE, locale="ca")
    expect(friend.locator("h1")).to_contain_text("et desafia a Quatre en ratlla")
    friend.locator("#join button").tap()
    expect(host.locator("#turn-time")).to_have_text(re.compile(r"[12]\d"))
    press(friend, "[data-phrase=good_luck]")
    expect(host.locator("#bubbles")).to_contain_text("Good luck")

    first, second = (host, friend) if host.locator("#turn.own").count() else (friend, host)
    for count, column in enumerate("1212121", start=1):
        mover = first if count % 2 else second
        mover.locator(f"#rack [value='{column}'][aria-disabled=false]").click()
        for page in (host, friend):
            expect(page.locator("#rack i[data-seat]")).to_have_count(count)
        if count == 4:
            second.reload()
            look("laptop", host)
            look("phone", friend)
    expect(first.locator("#match")).to_have_attribute("data-outcome", "won")
    expect(second.locator("#rack .wins")).to_have_count(4)
    friend.set_viewport_size(ON_ITS_SIDE["viewport"])
    look("over", host)
    look("over-on-its-side", friend)

    code = code_in(host)
    for page in (host, friend):
        page.click("#rematch")
    expect(host).not_to_have_url(re.compile(code))
    expect(host.locator("#series")).to_be_attached()
    expect(host.locator("#rack i[data-seat]")).to_have_count(0)


def test_a_challenge_is_watched_drawn_and_in_the_players_data(live):
    ana, biel = live.player("ana"), live.player("biel")
    assert "Four in a row" in ana.get(f"/players/{biel.name}/challenge/?game={GAME}").text
    challenge = ana.follow(f"/players/{biel.name}/challenge/", game=GAME, turn_seconds=60)
    code = biel.follow(f"/challenges/{challenge}/accept/")
    wires = [ana.at_match(code), biel.at_match(code)]
    spectator = live.visitor().at_match(code)
    assert wires[0].refused("fire", cell="A1") == "unknown_type"
    state = play(wires, A_DRAW)
    assert (state["ending"], state["winner"], state["casual"]) == ("drawn", None, True)
    assert spectator.until(status="over")["columns"] == state["columns"]
    [match] = ana.get("/accounts/data/").json()["matches"]
    assert (match["game"], "".join(str(each["move"]) for each in match["moves"])) == (GAME, A_DRAW)
    assert "Four in a row" in ana.get(f"/players/{ana.name}/").text
    assert ana.get(f"/matches/{code}/replay/").status_code == 404


def test_programs_play_it_by_the_api(live):
    bots = [Program.bot(live), Program.bot(live)]
    assert "MatchDrop" in bots[0].get("/openapi.json")["components"]["schemas"]
    code = bots[0].open(game=GAME, turn_days=1)
    bots[1].post(f"/matches/{code}/join")
    path, state = f"/matches/{code}/commands", bots[0].get(f"/matches/{code}")
    first = state["turn"]
    assert bots[first].refused(path, type="drop", column=8)[1] == "bad_column"
    assert bots[1 - first].refused(path, type="drop", column=1)[1] == "not_your_turn"
    for column in (1, 2, 2, 3, 3, 4, 3, 4, 4, 7, 4):
        state = bots[state["turn"]].post(path, type="drop", column=column)
    assert (state["ending"], state["winner"], state["casual"]) == ("won", first, True)
    assert state["line"] == [[0, 0], [1, 1], [2, 2], [3, 3]]


def test_an_arena_pairs_and_scores_it(live):
    organiser, *players = (live.player(name) for name in ("teacher", "ana", "biel"))
    code = organiser.follow("/events/new/", name="Fours", kind="arena", game=GAME)
    at_event = []
    for player in players:
        player.follow(f"/events/{code}/join/")
        at_event.append(player.socket(f"/ws/events/{code}/"))
        at_event[-1].until()
    organiser.post(f"/events/{code}/start/")
    match = at_event[0].until(lambda state: state["your_url"])["your_url"].split("/")[2]
    play([player.at_match(match) for player in players], "1212121")
    scored = at_event[0].until(lambda state: state["standings"][0]["score"])
    assert [row["score"] for row in scored["standings"]] == [2, 0]
    assert "Four in a row" in organiser.get(f"/events/{code}/").text
