"""A week of playing alone on a phone, and small things that must not go wrong in a game."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from accounts.models import User
from tests import blank
from tests.battleship.matches import SHIPS
from tests.browser import flaws
from tests.browser.alone import answer_the_five, sink_the_captain
from tests.browser.test_trencadis import at_game
from tests.browser.windows import PHONE, SMALL_PHONE, cell, code_in, swipe, wait_for_board
from tests.live import Live, using_database
from tests.trencadis.games import solution_of
from tests.variations import variation
from tools.stack import eventually

WALL_CLOCK = Path(__file__).parents[1] / "stack/wall_clock"
DAY = 24 * 3600
ON_THE_FIRST_SCREEN = """all => all.filter((control) => {
    const { top, height } = control.getBoundingClientRect();
    return height > 1 && top < innerHeight;
  })"""
CONTROLS = "main :is(a, button, input, select, summary)"
GOLDEN = f"""all => ({ON_THE_FIRST_SCREEN})(all)
  .filter((control) => [control, ...control.querySelectorAll("b")].some(
    (part) => getComputedStyle(part).backgroundColor === getComputedStyle(gold).backgroundColor))
  .map((control) => control.innerText.match(/Play now|The mosaic|Five best shots/)[0])"""


def suggested_on(page):
    """What is gold on the front page's first screen, which has ten controls at most."""
    page.goto("/")
    assert page.locator(CONTROLS).evaluate_all(f"all => ({ON_THE_FIRST_SCREEN})(all).length") <= 10
    page.evaluate("""document.body.append(window.gold = document.createElement("i"));
        gold.style.background = "var(--gold)" """)
    return page.locator(CONTROLS).evaluate_all(GOLDEN)


@pytest.mark.timeout(400)
@pytest.mark.parametrize("days", [2, variation(7)])
def test_each_days_first_screen_offers_one_thing_and_the_streak_grows(
    postgres, windows, django_db_blocker, tmp_path, days
):
    (offset := tmp_path / "offset").write_text("0")
    moved = {"PYTHONPATH": WALL_CLOCK, "WALL_CLOCK_FILE": offset}
    server = blank.hasty(blank.database(postgres, f"alone_{days}"), **moved)
    with server, using_database(server, django_db_blocker), Live(server), windows:
        page = windows.open(server.url, device=PHONE)
        assert suggested_on(page) == ["Play now"]
        page.get_by_role("button", name="Play now").tap()
        page.tap("#ready")
        sink_the_captain(page)
        expect(page.get_by_role("button", name="Next: Blup")).to_be_in_viewport()
        for day in range(days):
            eventually(lambda: suggested_on(page) == ["The mosaic"])  # The server sees the new day.
            page.get_by_role("link", name="The mosaic").tap()
            page.get_by_role("button", name="Play", exact=True).tap()
            wait_for_board(page)
            for move in solution_of(code_in(page)):
                swipe(page, move)
            expect(page.locator("#streak")).to_contain_text(f"{day + 1} day")
            assert suggested_on(page) == ["Five best shots"]
            if day == days - 1:
                page.get_by_role("link", name="Five best shots").tap()
                answer_the_five(page)
                assert suggested_on(page) == ["Play now"]
            page.goto("/robots.txt")
            (draft := tmp_path / "draft").write_text(str((day + 1) * DAY))
            draft.replace(offset)


def test_each_slow_match_keeps_the_ships_that_were_placed_in_it(live, windows):
    player = live.player()
    codes = [player.create_match(turn_days=1) for _ in range(2)]
    page = windows.of(player)
    for count, code in enumerate(codes, start=1):
        page.goto(f"/matches/{code}/")
        for row in range(1, count + 1):
            cell(page, "left", f"A{row}").click()
    for count, code in enumerate(codes, start=1):
        page.goto(f"/matches/{code}/")
        expect(page.locator("#next-name")).to_contain_text(["Battleship", "Cruiser"][count - 1])


def test_the_first_tab_says_that_the_match_was_left_in_the_second(live, windows):
    host, guest = live.player(), live.player()
    code = host.create_match(private="on")
    guest.follow(f"/matches/{code}/join/")
    page = windows.of(guest, f"/matches/{code}/")
    expect(page.locator("#ready")).to_be_visible()
    expect(page).to_have_title(re.compile(f"{guest.name} against {host.name}"))
    guest.at_match(code).send("withdraw")
    expect(page.locator("#closed-reason")).to_contain_text("You left this match in another tab")


def test_names_that_are_written_from_the_right_keep_their_order(live, windows):
    # With no Latin ending, such as `live.player` adds: that alone would keep them in order.
    host, guest = (live.visitor().sign_up(name) for name in ("נועה", "سمير"))
    code = host.create_match()
    guest.follow(f"/matches/{code}/join/")
    wires = [each.at_match(code) for each in (host, guest)]
    for wire in wires:
        wire.send("place", ships=SHIPS)
    wires[0].until(can_start=True)
    wires[0].send("start")
    wires[0].until(status="playing")
    page = windows.open(live.url)
    parts = page.locator("#lobby-playing li", has_text=host.name).locator(".name, .muted")
    lefts = parts.evaluate_all("all => all.map((part) => part.getBoundingClientRect().left)")
    assert (len(lefts), lefts) == (4, sorted(lefts))


def test_a_double_click_makes_one_exchange_and_a_pause_focuses_resume(live, windows):
    player = live.player()
    code = player.follow("/trencadis/random/", difficulty=5, time_mode="attack", limited_moves="on")
    page = at_game(windows, player, code)
    page.dblclick("#gain-moves")
    expect(page.locator("#exchanges-left")).to_contain_text("2")
    page.click("#pause")
    expect(page.locator("#resume")).to_be_focused()
    assert (player.at_puzzle(code).state["exchanges_left"], page.inner_text("#toasts")) == (2, "")


def test_the_leaderboard_has_room_for_eight_letters_on_a_small_phone(live, windows):
    User.objects.create_user("Wenceslo", standing=8000, points=3999, wins=120, losses=100)
    page = windows.open(live.url, "/leaderboard/", device=SMALL_PHONE, locale="es")
    expect(page.get_by_role("link", name="Wenceslo")).to_be_visible()
    assert list(flaws.of_layout(page)) == []
    User.objects.filter(username="Wenceslo").delete()
