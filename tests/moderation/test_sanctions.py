"""A deed counts once, and its player reads what holds now."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.management import call_command

from accounts.actions import conduct
from accounts.models import Sanction
from moderation.models import AuditEntry, Report
from tests.moderation.desk import do, signed_in
from tests.pages import words_of


@pytest.mark.parametrize("deed", ["warning", "mute", "ban", "rename"])
def test_a_deed_that_is_pressed_twice_is_done_and_logged_once(desk, ana, deed):
    assert [do(desk, deed, ana, name="Anna").status_code for _ in range(2)] == [302, 302]
    assert AuditEntry.objects.filter(act=deed).count() == 1
    assert ana.sanctions.count() == (deed != "rename")
    assert ana.notices.count() == (deed != "ban")


def test_presses_that_arrive_together_count_once(live):
    offender, mod = live.player(), live.player("mod")
    call_command("moderator", "add", mod.name)
    pk = offender.user.pk

    def press(_):
        mod.post("/report/", player=offender.name, reason="spam")

    def mute(_):
        mod.post(f"/admin/do/mute/{pk}/", reason="Spam.", hours=1)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(mute, range(6)))
        list(threads.map(press, range(6)))
    assert (
        Sanction.objects.filter(user=pk).count(),
        Report.objects.filter(accused=pk).count(),
    ) == (1, 1)


def test_lifting_a_ban_frees_a_player_who_had_two_and_their_page_says_so(desk, ana, now):
    do(desk, "ban", ana, reason="Spam.")
    do(desk, "ban", ana, reason="More spam.", hours=0)
    do(desk, "mute", ana, reason="Rude.")
    page = f"/admin/accounts/user/{ana.pk}/change/"
    assert "In force: Ban (for good): More spam. · Lift" in words_of(desk.get(page))
    do(desk, "lift", Sanction.objects.earliest("pk"))
    assert [sanction.kind for sanction in ana.sanctions.in_force(now.wall)] == ["mute"]
    assert "pam." not in words_of(desk.get(page))


def test_the_gravest_and_newest_notices_come_first_with_a_count_of_the_rest(desk, ana):
    def refund(change):
        ana.notices.create(kind="refund", details={"change": change})

    for change in range(1, 6):
        refund(f"+{change}")
    do(desk, "warning", ana, reason="Behave.")
    refund("+6")
    client = signed_in(ana)
    page = words_of(client.get("/leaderboard/"))
    assert (
        page.index("Behave.")
        < page.index("by +6")
        < page.index("by +5")
        < page.index("4 more notices")
    )
    assert words_of(client.get("/your-turn/")).count("has undone a match") == 6 + 2

    read = ana.notices.latest("pk").pk
    refund("+7")
    client.post(f"/notices/{read}/seen/", {"all": "on"})
    assert ana.notices.get().details == {"change": "+7"}


def test_the_notice_of_a_mute_goes_when_it_ends_or_is_lifted(desk, ana, now):
    earlier = now.wall - timedelta(hours=2)
    conduct.impose(
        user=ana,
        kind=Sanction.Kind.MUTE,
        reason="Old.",
        at=earlier,
        ends_at=earlier + timedelta(hours=1),
    )
    client = signed_in(ana)
    assert "You cannot chat" not in client.get("/").text
    for reason in ("One.", "Two."):
        do(desk, "mute", ana, reason=reason)
    assert "You cannot chat" in client.get("/").text
    do(desk, "lift", Sanction.objects.latest("pk"))
    assert "You cannot chat" not in client.get("/").text
