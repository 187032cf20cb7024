"""A refunded match counts for nothing, and says so."""

import json

import pytest

from accounts.glicko import NEWCOMER
from battleship.actions import play
from battleship.models import Match
from tests.battleship.matches import conceded, won
from tests.moderation.desk import do, fresh, signed_in
from tests.pages import words_of
from tests.people import player


def test_a_cheat_whose_wins_are_refunded_leaves_the_leaderboard(
    desk, client, ana, biel, carla, now
):
    for _ in range(5):
        conceded(ana, biel, now)
    conceded(carla, player("dani"), now)
    do(desk, "refund-all", ana)
    table = words_of(client.get("/leaderboard/"))
    assert ("1 carla 1662?" in table, " ana " in table, " biel " in table) == (True, False, False)
    assert {(user.rating, user.provisional) for user in map(fresh, (ana, biel))} == {
        (NEWCOMER, True)
    }


def test_one_refund_makes_a_rating_provisional_and_as_uncertain_as_it_was(desk, ana, biel, now):
    for _ in range(4):
        conceded(ana, biel, now)
    before = fresh(ana)
    do(desk, "refund", Match.objects.get(code=conceded(ana, biel, now)))
    after = fresh(ana)
    assert (after.provisional, after.standing) == (True, before.standing)
    assert after.deviation == pytest.approx(before.deviation)


def test_a_refunded_match_is_marked_wherever_it_shows(desk, client, ana, biel, now):
    code = won(ana, biel, now)
    do(desk, "refund", Match.objects.get())
    for name in ("ana", "biel"):
        profile = client.get(f"/players/{name}/")
        words = words_of(profile)
        assert "Rank – Won–lost 0–0 Accuracy –" in words
        assert ("Refunded" in words, "162" in words, "<polyline" in profile.text) == (
            True,
            False,
            False,
        )
    assert json.loads(play.sync(code=code, now=now).bulletin.public)["refunded"]
    assert client.get(f"/matches/{code}/replay/").context["record"]["refunded"]
    assert signed_in(ana).get("/accounts/data/").json()["matches"][0]["refunded"]
    assert (
        "Refund the points"
        not in desk.get(f"/admin/battleship/match/{Match.objects.get().pk}/change/").text
    )


def test_the_graph_of_points_has_no_trace_of_a_refunded_match(desk, client, ana, biel, carla, now):
    undone = conceded(ana, biel, now)
    conceded(ana, carla, now)
    do(desk, "refund", Match.objects.get(code=undone))
    assert f"Low 1500, high {fresh(ana).points}" in words_of(client.get("/players/ana/"))
