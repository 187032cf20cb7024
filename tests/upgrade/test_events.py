"""The events of `story/events.py`: those that were over stand, and the others go on to the end."""

import csv

import pytest

from tests.upgrade.games import Game, what_matters_in, win_puzzle
from tests.upgrade.gathering import Gathering, scores_in

FIRST_FORMAT = 2


def back_at(upgraded, left):
    return Gathering(left["code"], upgraded.returning("Olga"))


def finish_matches(left, players):
    """They must be as they were left. Of each pair, whoever is earlier in `players` wins."""
    for match in left["matches"]:
        pair = [player for player in players if player.name in match["players"]]
        game = Game.at(match["code"], *pair)
        assert what_matters_in(game.wires[0].state) == match["seen"]
        game.won_by(pair[0])


@pytest.mark.parametrize("kind", ["arena", "swiss", "race"])
def test_a_finished_event_has_its_results(upgraded, kind):
    left = upgraded.notes["events"]["finished"][kind]
    event = back_at(upgraded, left)
    assert scores_in(event.until(status="over")) == left["scores"]
    sheet = event.organiser.get(f"/events/{event.code}/results.csv").content.decode("utf-8-sig")
    rows = csv.DictReader(sheet.splitlines())
    assert {row["name"]: float(row["score"]) for row in rows} == left["scores"]


def test_a_private_event_is_still_in_no_list(upgraded):
    listing = upgraded.live.visitor().get("/events/").text
    finished = upgraded.notes["events"]["finished"]
    assert [kind for kind, left in finished.items() if left["code"] in listing] == ["arena", "race"]


def test_the_planned_event_is_found_by_its_pin_and_started_with_its_entrants(upgraded):
    left = upgraded.notes["events"]["planned"]
    event = back_at(upgraded, left)
    assert event.until(status="waiting")["starts_at"]
    assert upgraded.live.visitor().follow("/join/", pin=left["pin"]) == event.code
    event.do("start")
    assert scores_in(event.until(status="running")).keys() == {"Eloi", "Fina"}


def test_the_running_arena_pairs_again_and_keeps_a_streak(upgraded):
    left = upgraded.notes["events"]["running"]["arena"]
    arena = back_at(upgraded, left)
    leader, rival, guest = map(upgraded.returning, ["Gal·la", "Hug", "Pep Roc"])
    assert scores_in(arena.until(status="running")) == left["scores"]
    arena.attend(leader)
    assert arena.next_game_of(leader) == left["matches"][0]["code"]
    finish_matches(left, [leader, rival])
    arena.attend(guest).play_round(leader, guest)
    arena.do("end")
    assert scores_in(arena.until(status="over")) == left["scores"] | {"Gal·la": 2 + 2 + 4}


def test_the_running_swiss_finishes_its_round_and_plays_its_last(upgraded):
    left = upgraded.notes["events"]["running"]["swiss"]
    swiss = back_at(upgraded, left)
    players = [*map(upgraded.returning, ["Rita Mas", "Ivet", "Kim", "Lluc"])]
    swiss.attend(*players)
    first_round = {swiss.next_game_of(player) for player in players}
    assert first_round == {match["code"] for match in left["matches"]}
    finish_matches(left, players)
    swiss.until(phase="countdown")
    swiss.do("next")
    swiss.play_round(*players)
    scores = scores_in(swiss.until(status="over", round=2))
    assert (scores["Rita Mas"], [*scores.values()]) == (2, [2, 1, 1, 0])


def test_the_running_race_finishes_its_round_and_plays_its_last(upgraded):
    left = upgraded.notes["events"]["running"]["race"]
    race = back_at(upgraded, left)
    solver, guest = map(upgraded.returning, left["racers"])
    assert race.attend(guest).next_game_of(guest) == left["puzzle"]["code"]
    wire = guest.at_puzzle(left["puzzle"]["code"])
    assert (wire.state["board"], wire.state["moves"]) == (left["puzzle"]["board"].split(), 1)
    win_puzzle(wire)
    race.until(phase="countdown")
    race.attend(solver).do("next")
    for racer in (solver, guest):
        win_puzzle(racer.at_puzzle(race.next_game_of(racer)))
    assert scores_in(race.until(status="over", round=2)) == {solver.name: 4, guest.name: 2}
