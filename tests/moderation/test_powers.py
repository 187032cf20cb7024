"""Nothing that a player does takes a moderator's powers away."""

import pytest

from accounts.models import Sanction, User
from matches.rules.options import DAY_SECONDS
from matches.rules.state import Cause, Ending, Outcome
from matches.table import read
from moderation.actions import reports
from moderation.models import AuditEntry, Report
from tests.battleship.matches import conceded, fire_next, seated, started
from tests.moderation.desk import bot_of, do, fresh, reported, said, signed_in
from tests.people import moderator


@pytest.fixture
def root(db):
    return User.objects.create_superuser("root")


def report_on(accused, reporter, now):
    return reports.report_player(
        reporter=reporter, name=accused.username, reason="abuse", note="", at=now.wall
    )


@pytest.mark.parametrize("role", ["mod", "root"])
def test_reporting_a_moderator_puts_nobody_out_of_their_reach(role, request, ana, now):
    staff = request.getfixturevalue(role)
    report_on(staff, ana, now)
    deeds = [("hide", said(ana, "rude", now)), ("warning", ana), ("mute", ana), ("ban", ana)]
    assert [do(signed_in(staff), deed, row).status_code for deed, row in deeds] == [302] * 4


def test_the_report_against_a_moderator_goes_to_somebody_else(desk, mod, ana, now):
    address = f"/admin/reports/{report_on(mod, ana, now).pk}/"
    assert address not in desk.get("/admin/").text
    assert desk.post(address, {"verdict": "close", "hours": 1}).status_code == 403
    assert address in signed_in(moderator("other")).get("/admin/").text


def test_a_superuser_can_close_any_report_and_act_on_their_own(root, ana, now):
    desk = signed_in(root)
    against, own = report_on(root, ana, now), reported(root, said(ana, "rude", now), now)
    for report, verdict in [(against, "close"), (own, "mute")]:
        address = f"/admin/reports/{report.pk}/"
        assert address in desk.get("/admin/").text
        desk.post(address, {"verdict": verdict, "hours": 1, "reason": "Because."})
    assert not Report.objects.open().exists()
    assert Sanction.objects.get().user == ana


def test_sitting_down_at_a_moderators_match_is_no_shelter(desk, mod, ana, now):
    seated(mod, ana, now)
    assert do(desk, "ban", ana).status_code == 302


@pytest.mark.parametrize("seconds", [30, DAY_SECONDS])
@pytest.mark.parametrize("bots", [False, True])
def test_banning_an_opponent_cancels_that_match_and_forfeits_the_others(
    desk, mod, ana, biel, now, seconds, bots
):
    pair = (bot_of(mod, "one"), bot_of(ana, "two")) if bots else (mod, ana)
    own = started(*pair, now, turn_seconds=seconds)
    others = started(biel, ana, now, turn_seconds=DAY_SECONDS)
    for _ in range(2):
        fire_next(own, now)
    assert do(desk, "ban", ana).status_code == 302
    assert read(own).state.outcome == Outcome(Ending.CANCELLED, None, Cause.MODERATOR)
    assert read(others).state.outcome == Outcome(Ending.WITHDRAWAL, 0, Cause.BANNED)
    assert AuditEntry.objects.get(act="stop").detail == own


def test_a_mute_or_a_ban_that_is_refused_leaves_the_moderators_match(desk, mod, ana, now):
    code = started(mod, ana, now)
    assert do(desk, "mute", ana).status_code == 302
    report_on(ana, mod, now)
    assert do(desk, "ban", ana).status_code == 403
    assert read(code).state.outcome is None


def test_a_match_with_the_moderator_is_no_shelter_from_a_refund(desk, mod, ana, biel, now):
    conceded(ana, biel, now)
    started(mod, ana, now, turn_seconds=DAY_SECONDS)
    do(desk, "refund-all", ana)
    assert fresh(biel).points == 1500
