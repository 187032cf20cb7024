import json
import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from accounts.actions.conduct import impose
from accounts.models import Sanction
from core import clock
from tests.battleship.matches import Duel
from tests.moderation.desk import write_lines
from tests.people import PASSWORD


def test_abuse_is_reported_and_a_ban_closes_the_offenders_page_with_the_reason(live, windows):
    duel = Duel.seat(live).start()
    victim, offender = (windows.of(player, f"/matches/{duel.code}/") for player in duel.players)
    moderator = live.player("mod")
    live.server.run("moderator", "add", moderator.name)
    expect(offender.locator("#withdraw")).to_be_visible()
    offender.fill("#chat-text", "You sail like a brick")
    offender.press("#chat-text", "Enter")

    victim.get_by_role("button", name="Report this message").click()
    victim.get_by_role("button", name="Abuse or harassment").click()
    expect(victim.locator("#toasts")).to_contain_text("A moderator will look at your report")

    desk = windows.of(moderator)
    desk.get_by_role("link", name="Moderation").click()
    desk.get_by_role("link", name=duel.players[1].name).click()
    expect(desk.locator(".line.reported")).to_contain_text("You sail like a brick")
    desk.get_by_label("Reason").fill("Insulting an opponent.")
    desk.get_by_label("Hide the reported message").check()
    desk.get_by_role("button", name="Ban").click()

    expect(offender.get_by_text("Reason: Insulting an opponent.")).to_be_visible()
    expect(victim.locator("#detail")).to_contain_text(f"{duel.players[1].name} was banned.")
    expect(victim.locator("#chat-lines")).to_be_empty()
    victim.reload()
    expect(victim.get_by_text("A moderator has dealt with your report")).to_be_visible()


def test_a_mute_and_a_ban_end_in_local_time_and_the_banned_player_takes_their_data_and_goes(
    live, windows
):
    offender = live.player()
    user, now = offender.user, clock.now()
    lines = write_lines(user, now, 2000)
    page = windows.of(offender, timezone_id="America/Mexico_City", locale="en")
    terms = {"reason": "Spam.", "ends_at": datetime(2099, 1, 2, 3, 4, tzinfo=UTC), "at": now.wall}
    local = re.compile(r"until Jan 1, 2099, 9:04\sPM")

    impose(user=user, kind=Sanction.Kind.MUTE, **terms)
    page.goto("/accounts/")
    for place in ("header form.notice", "main .notice"):
        expect(page.locator(place)).to_contain_text(local)
    page.goto("/")
    page.fill("#chat-text", "Hello")
    page.press("#chat-text", "Enter")
    expect(page.locator("#toasts")).to_contain_text(local)

    impose(user=user, kind=Sanction.Kind.BAN, **terms)
    expect(page).to_have_url(re.compile("/accounts/banned/"))
    expect(page.locator("main .notice")).to_contain_text(local)
    page.get_by_role("link", name="Download your data").click()
    page.get_by_label("Your password").fill(PASSWORD)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert len(json.loads(download.value.path().read_bytes())["chat"]) == len(lines)

    page.get_by_role("link", name="Go back").click()
    page.get_by_role("link", name="Delete your account").click()
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()
