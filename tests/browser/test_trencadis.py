import re

import pytest
from playwright.sync_api import expect

from core import clock
from tests.browser.slow_link import SlowLink
from tests.browser.windows import (
    LAPTOP,
    PHONE,
    board_on,
    code_in,
    drag,
    path_of,
    swipe,
    wait_for_board,
)
from tests.trencadis.games import rig, solution_of, unlock_all
from tests.variations import variation
from tools.stack import eventually
from trencadis.actions.change import read
from trencadis.rules.board import SOLVED, Move, play, rows_of


def by_keys(page, move):
    line, is_row = int(move.name[1]) - 1, move.name[0] == "R"
    less, more = ("ArrowUp", "ArrowDown") if is_row else ("ArrowLeft", "ArrowRight")
    steps = [more if line > 4 else less] * abs(line - 4)
    pushes = {"R+": "ArrowRight", "R-": "ArrowLeft", "C+": "ArrowDown", "C-": "ArrowUp"}
    back = [less if line > 4 else more] * len(steps)
    for key in [*steps, f"Shift+{pushes[move.name[::2]]}", *back]:
        page.keyboard.press(key)


def at_game(windows, player, code, **options):
    page = windows.of(player, f"/trencadis/games/{code}/", **options)
    wait_for_board(page)
    return page


@pytest.mark.parametrize(
    ("hand", "device"), [(drag, LAPTOP), variation(swipe, PHONE), variation(by_keys, LAPTOP)]
)
def test_a_level_is_won_and_its_stars_are_saved(live, windows, hand, device):
    page = windows.of(
        live.player(), "/trencadis/levels/", device=device, reduced_motion="no-preference"
    )
    page.get_by_role("button", name="Level 9", exact=True).press("Enter")
    expect(page.locator("#ideas button")).to_be_focused()
    expect(page.locator("#ideas")).to_contain_text("Trade 10 seconds for 10 moves")
    page.keyboard.press("Enter")
    expect(page.locator("#board [tabindex]")).to_be_focused()
    for move in solution_of(code_in(page)):
        hand(page, move)
    expect(page.locator("#stars")).to_have_attribute("aria-label", "3 stars")
    expect(page.get_by_role("button", name="Next level")).to_be_visible()
    assert page.evaluate("scrollY") == 0
    page.locator("#ending").get_by_role("link", name="Levels").press("Enter")
    expect(page.get_by_role("button", name="Level 9 3 stars")).to_be_visible()


def test_a_long_drag_makes_several_moves_and_one_released_outside_ends_cleanly(live, windows):
    player = live.player()
    page = at_game(
        windows, player, player.follow("/trencadis/free/"), reduced_motion="no-preference"
    )
    right = Move.parse("R5+")
    start, end = path_of(page, right, places=0.5)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    expect(page.locator(".lane .tile")).to_have_count(18)
    page.mouse.move(*start)
    page.mouse.up()
    drag(page, right, places=3)
    drag(page, right, places=7)  # Well off the board, and the same as two places back.
    page.mouse.move(*start)
    page.click("#undo")
    expect(page.locator("#moves")).to_have_text("6")
    expect(page.locator(".lane .tile")).to_have_count(0)
    assert board_on(page) == rows_of(play(SOLVED, right, right))
    eventually(lambda: read(code_in(page)).moves == 6)


@pytest.mark.thorough
def test_tiles_move_at_once_and_stay_right_on_a_slow_link_through_colour_swaps_and_a_cut(
    live, windows
):
    player = live.player()
    unlock_all(player.user)
    code = player.follow("/trencadis/levels/13/")
    rig(code, draws={"swap_every": 500})
    moves = [Move.parse("R5+"), Move.parse("R5-"), *solution_of(code)]
    windows.expected_errors = ("WebSocket",)
    with SlowLink(live.server.port, delay=0.3) as link, windows:
        page = windows.open(
            link.url, f"/trencadis/games/{code}/", cookies=dict(player.http.cookies)
        )
        wait_for_board(page)
        position = read(code).setup["colours"]
        for number, move in enumerate(moves, start=1):
            if number == 4:
                link.stall()
            drag(page, move)
            position = play(position, move)
            pairs = set(zip("".join(board_on(page)), "".join(rows_of(position)), strict=True))
            assert len(pairs) == 6, "the same board, in whatever colours"
            if number == 6:
                assert read(code).moves <= 3
                link.cut()
        expect(page.locator("#ending-title")).to_have_text("Solved!")
    assert (read(code).status, read(code).moves) == ("won", len(moves))


def test_each_power_up_announces_itself_and_the_timed_ones_count_down(live, windows):
    player = live.player()
    unlock_all(player.user)
    code = player.follow("/trencadis/levels/21/")
    draws = {
        "extra_exchanges": 2,
        "veil_at": 1,
        "veil_for": 60_000,
        "freeze_at": 30_000,
        "freeze_for": 20_000,
    }
    draws |= {
        "swap_every": 28_000,
        "swaps": "YB YB",
        "bonus_moves": 5,
        "bonus_seconds": 9,
        "penalty_moves": 2,
        "penalty_seconds": 3,
    }
    rig(
        code,
        colours=play(SOLVED, Move.parse("C5+"), Move.parse("R5+")),
        marks="*~~" + "." * 42,
        draws=draws,
    )
    page = at_game(windows, player, code)
    told = page.locator("#announcer")
    for words in ("2 extra exchanges", "1 wildcard", "Incognitus!"):
        expect(page.locator("#effects")).to_contain_text(words)
    expect(page.locator("[data-kind=incognitus] b")).to_have_text(re.compile(r"5\d s"))
    expect(page.locator(".tiles .hidden")).to_have_count(2)
    expect(page.locator("#hint")).to_be_disabled()
    drag(page, Move.parse("R5-"))
    expect(told).to_contain_text("Block formed: +10 moves, +18 s")
    drag(page, Move.parse("R5+"))
    expect(told).to_contain_text("Block broken: -2 moves, -3 s")
    played = read(code).state
    live.skip((26_000 - (clock.now().play - played["running_since"])) / 1000)
    page.click("#gain-moves")
    expect(told).to_contain_text("Colour swap: yellow and blue")
    expect(told).to_contain_text("Freeze!")
    expect(page.locator("#time.frozen")).to_be_visible()


def test_a_tap_straight_after_a_quick_swipe_counts(live, windows):
    player = live.player()
    code = player.follow("/trencadis/random/", difficulty=3, time_mode="free")
    page = at_game(windows, player, code, device=PHONE)
    for _ in range(6):
        swipe(page, Move.parse("R4+"))
        page.tap("#pause")
        expect(page.locator("#cover")).to_be_visible(timeout=5000)
        page.tap("#resume")
        expect(page.locator("#cover")).to_be_hidden()


def test_a_hidden_tab_or_the_menu_pauses_and_covers_the_board_until_it_is_resumed(live, windows):
    player = live.player()
    page = at_game(windows, player, player.follow("/trencadis/levels/6/"))
    page.evaluate("""Object.defineProperty(document, "hidden", {value: true});
        document.dispatchEvent(new Event("visibilitychange"))""")
    page.click("#resume")
    expect(page.locator("#cover")).to_be_hidden()
    page.get_by_role("link", name="Menu").first.click()
    eventually(player.user.puzzles.filter(needs_contact=False).exists)
    page.get_by_role("link", name="Resume level 6").click()
    expect(page.locator("#cover")).to_be_visible()
    page.click("#abandon")
    page.locator("#confirm-abandon [value=yes]").click()
    page.get_by_role("button", name="Show me").click()
    page.locator("#confirm").get_by_role("button", name="Show me").click()
    expect(page.locator("#advice")).to_be_hidden()  # It counts the blocks of another board.
    expect(page.locator("#step-title")).to_have_text("Solved!")


def test_free_play_says_when_a_shuffle_is_undone_and_a_phone_can_abandon_it(live, windows):
    player = live.player()
    page = at_game(windows, player, player.follow("/trencadis/free/"), device=PHONE)
    for move, advice in (("R1+", "5 blocks"), ("R4+", "2 blocks"), ("R4-", "Solved!")):
        swipe(page, Move.parse(move))
        expect(page.locator("#advice")).to_contain_text(advice)
    page.get_by_role("button", name="Abandon").first.tap()
    page.locator("#confirm-abandon [value=yes]").tap()
    eventually(player.user.puzzles.filter(status="abandoned").exists)


def test_the_daily_puzzle_is_ranked_on_the_front_page_with_a_streak_and_a_line_to_share(
    live, windows
):
    player = live.player()
    page = windows.of(player)
    page.get_by_role("link", name="The mosaic").click()
    page.get_by_role("button", name="Play").click()
    wait_for_board(page)
    for move in solution_of(code_in(page)):
        drag(page, move)
    expect(page.locator("#ending")).to_be_visible()
    expect(page.locator("#hint, #pause, #show-me")).to_have_count(0)
    page.get_by_role("link", name="Today's ranking").click()
    expect(page.locator("#share")).to_have_value(
        re.compile(r"Trencadís [\d-]+: \d+ moves in 0:\d\d ⭐⭐⭐🔥1 http")
    )
    page.goto("/")
    expect(page.locator("#lobby-daily")).to_contain_text(player.name)
    expect(page.get_by_text("1 day in a row")).to_be_visible()
