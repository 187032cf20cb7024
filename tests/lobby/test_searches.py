"""Keeping a place in quick pairing while playing something else."""

from datetime import timedelta

import pytest
from django.db.models import F

from matches.models import Match, Search
from matches.table import read
from tests.lobby.test_own_feed import until_told


@pytest.fixture(autouse=True)
def nobody_else(live):
    Match.objects.open_to_all().update(private=True)
    Search.objects.all().delete()


def searching(live, play="mosaic"):
    player = live.player()
    waiting = player.follow("/matches/quick/", board="skirmish")
    meanwhile = player.follow(f"/matches/{waiting}/meanwhile/", play=play)
    feed = player.socket("/ws/me/")
    feed.next("me")
    return player, feed, meanwhile


def test_a_player_at_the_computer_is_asked_when_somebody_comes_and_loses_nothing(live):
    first, feed, against_computer = searching(live, "computer")
    comer = live.player()
    code = comer.follow("/matches/quick/", board="skirmish")
    assert read(code).state.status == "waiting"
    until_told(feed, search={"opponent": comer.name})
    assert first.follow("/matches/quick/accept/") == code
    until_told(feed, search=None)
    assert read(against_computer).state.outcome.winner is None


def test_accepting_after_they_have_gone_keeps_the_game_and_the_place(live):
    first, feed, against_computer = searching(live, "computer")
    comer = live.player()
    code = comer.follow("/matches/quick/", board="skirmish")
    until_told(feed, search={"opponent": comer.name})
    comer.at_match(code).send("withdraw")
    until_told(feed, search={"opponent": None})
    first.follow("/matches/quick/accept/")
    assert "no longer waiting" in first.get("/").text
    assert read(against_computer).state.outcome is None


def test_the_first_in_the_queue_is_asked_first_and_two_who_both_play_something_else_meet(live):
    (first, first_feed, _), (second, second_feed, _) = searching(live), searching(live)
    comer = live.player()
    code = comer.follow("/matches/quick/", board="skirmish")
    until_told(first_feed, search={"opponent": comer.name})
    second_feed.send("sync")
    assert second_feed.next("me")["search"] == {"opponent": None}
    Match.objects.filter(code=code).update(created_at=F("created_at") - timedelta(seconds=11))
    live.beat()
    until_told(second_feed, search={"opponent": comer.name})

    comer.at_match(code).send("withdraw")
    until_told(first_feed, search={"opponent": second.name})
    code = first.follow("/matches/quick/accept/")
    until_told(second_feed, search={"opponent": first.name})
    assert second.follow("/matches/quick/accept/") == code


def test_nobody_is_offered_another_board_or_a_player_whom_they_have_blocked(live):
    first, feed, _ = searching(live)
    blocked = live.player()
    first.follow(f"/players/{blocked.name}/block/")
    blocked.follow("/matches/quick/", board="skirmish")
    live.player().follow("/matches/quick/")
    feed.send("sync")
    assert feed.next("me")["search"] == {"opponent": None}
    first.follow("/matches/quick/stop/")
    until_told(feed, search=None)


def test_meanwhile_pressed_as_somebody_joins_leads_to_that_match(live):
    first = live.player()
    code = first.follow("/matches/quick/")
    live.player().follow("/matches/quick/")
    assert first.follow(f"/matches/{code}/meanwhile/", play="computer") == code
