from playwright.sync_api import expect

from tests.battleship.matches import Duel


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

    expect(offender.locator("#closed")).to_contain_text("Reason: Insulting an opponent.")
    expect(victim.locator("#detail")).to_contain_text(f"{duel.players[1].name} was banned.")
    expect(victim.locator("#chat-lines")).to_be_empty()
    victim.reload()
    expect(victim.get_by_text("A moderator has dealt with your report")).to_be_visible()
