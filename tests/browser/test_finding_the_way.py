"""Back, paging and changing language, as a browser really does them."""

import pytest
from playwright.sync_api import expect

from accounts.actions.points import ESTABLISHED
from tests.browser import flaws
from tests.browser.windows import SMALL_PHONE
from tests.people import player, unused
from trencadis.models import Score


def go_back(page):
    """Playwright's own waits for a load, which a page out of the back/forward cache never has."""
    page.evaluate("history.back()")


def test_after_logging_out_back_shows_the_login_and_not_the_account(live, windows):
    page = windows.of(live.player(), "/accounts/")
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_role("link", name="Sign up", exact=True)).to_be_visible()
    go_back(page)
    expect(page.get_by_role("heading", name="Log in")).to_be_visible()


def test_a_page_out_of_the_back_forward_cache_is_loaded_afresh(live, windows):
    page = windows.open(live.url, "/battleship/how-to-play/")
    page.evaluate("addEventListener('pageshow', (shown) => localStorage.kept = shown.persisted)")
    page.get_by_role("link", name="How to play Trencadís").click()
    expect(page).to_have_url("/trencadis/how-to-play/")
    with page.expect_request("**/battleship/how-to-play/"):
        go_back(page)
    expect(page.locator("h1")).to_be_visible()
    assert page.evaluate("localStorage.kept") == "true"


def test_what_was_typed_outlasts_a_change_of_language(live, windows):
    page = windows.open(live.url, "/accounts/signup/?next=/leaderboard/")
    page.fill("[name=username]", "Núria")
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", "short")
    page.get_by_role("button", name="Sign up and play").click()
    expect(page.locator(".errorlist")).to_be_visible()
    page.get_by_role("button", name="Català").click()
    expect(page.locator("h1")).to_have_text("Registra't")
    expect(page.locator("[name=username]")).to_have_value("Núria")
    expect(page.locator("main [name=next]")).to_have_value("/leaderboard/")


@pytest.mark.parametrize("language", ["en", "es", "ca"])
def test_on_a_small_phone_the_leaderboard_fits_and_its_next_page_is_in_view(
    live, windows, language
):
    for points in range(2000, 2030):
        user = player(unused("Meritxell"), points=points, standing=ESTABLISHED + points, wins=120)
        Score.objects.create(user=user, points=points * 10, stars=150, levels=50)
    page = windows.open(live.url, "/leaderboard/", device=SMALL_PHONE, locale=language)
    assert list(flaws.of_layout(page)) == []
    page.locator("#trencadis .button").last.click()
    expect(page).to_have_url("/leaderboard/?trencadis=2#trencadis")
    expect(page.locator("#trencadis tbody tr").first).to_be_in_viewport()


def test_back_to_a_form_that_was_refused_opens_it_and_sends_nothing(live, windows):
    page = windows.of(live.player(), "/accounts/programs/")
    page.fill("#id_bot_name", "two words")
    page.press("#id_bot_name", "Enter")
    expect(page.locator(".errorlist")).to_contain_text("has no spaces")
    expect(page).to_have_url("/accounts/programs/")
    page.get_by_role("link", name="Privacy").click()
    expect(page).to_have_url("/privacy/")
    go_back(page)
    expect(page.locator("#id_bot_name")).to_be_visible()
    expect(page.locator(".errorlist")).to_have_count(0)
