"""The operator's banner reaches pages that are already open, each in its language."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Banner, User


def test_it_goes_up_changes_and_comes_down_on_open_pages(live, windows):
    player, operator = live.player(), live.player("root")
    User.objects.filter(pk=operator.user.pk).update(is_staff=True, is_superuser=True)
    pages = [
        windows.of(player, f"/matches/{player.create_match()}/", locale="es"),
        windows.of(player, "/leaderboard/", locale="ca"),
        windows.open(live.url, "/battleship/how-to-play/"),
    ]
    script = player.socket("/ws/lobby/")

    def all_show(*words):
        for page, expected in zip(pages, words, strict=True):
            expect(page.locator("#banner")).to_have_text(expected)

    desk = windows.of(operator, "/admin/accounts/banner/add/")
    desk.get_by_label("English").fill("Closing at <b>six</b>")
    desk.get_by_label("Español").fill("Cerramos a las seis")
    desk.get_by_role("button", name="Save", exact=True).click()
    all_show("Cerramos a las seis", "Closing at <b>six</b>", "Closing at <b>six</b>")
    assert "Closing at &lt;b&gt;six" in live.visitor().get("/").text

    Banner.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    all_show("", "", "")
    expect(pages[0].locator("#banner")).to_be_hidden()
    operator.follow("/admin/accounts/banner/add/", text_ca="Ja hi som", hours=1)
    all_show(*["Ja hi som"] * 3)
    operator.follow(f"/admin/accounts/banner/{Banner.objects.get().pk}/delete/", post="yes")
    all_show("", "", "")
    script.settle()
    assert script.heard("banner") == []
