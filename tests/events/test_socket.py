"""An event's socket: presence, frames and its games' own protocols."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from battleship.rules.notation import ship_view
from tests.battleship.matches import SMALL_FLEET


def opened(live, **terms):
    teacher = live.player("teacher")
    code = teacher.follow("/events/new/", **{"name": "6B", "private": "on", **terms})
    return teacher, code


def entered(live, code, name):
    pupil = live.visitor()
    pupil.follow(f"/events/{code}/join/", name=name, as_guest="on")
    wire = pupil.socket(f"/ws/events/{code}/")
    wire.until()
    return pupil, wire


def game_in(state):
    return state["your_url"].split("/")[-2]


def test_entrants_are_led_to_a_match_that_starts_when_both_have_placed(live):
    teacher, code = opened(live, kind="arena")
    screen = teacher.socket(f"/ws/events/{code}/")
    (joan, joans), (mei, meis) = (entered(live, code, name) for name in ("Joan Vila", "Mei"))
    assert len(screen.until(entrants=2)["pin"]) == 6
    assert joans.until(entrants=2, status="waiting", your_url=None)["pin"] is None

    teacher.follow(f"/events/{code}/start/")
    live.wait(5)
    match = game_in(joans.until(lambda state: state["your_url"]))
    wires = [joan.at_match(match), mei.at_match(match)]
    for wire in wires:
        wire.send("place", ships=[ship_view(ship) for ship in SMALL_FLEET])
    assert {seat["name"] for seat in wires[0].until(status="playing")["seats"]} == {
        "Joan Vila",
        "Mei",
    }
    wires[0].send("withdraw")
    wires[0].until(status="over")
    live.beat()
    first = meis.until(lambda state: state["standings"][0]["score"], your_url=None)["standings"][0]
    assert (first["rank"], first["name"], first["score"], first["played"]) == (1, "Mei", 1, 1)


def test_an_events_chat_is_phrases_even_between_accounts(live):
    teacher, code = opened(live, kind="arena")
    wires, players = [], [live.player(), live.player()]
    for player in players:
        player.follow(f"/events/{code}/join/")
        wires.append(player.socket(f"/ws/events/{code}/"))
    teacher.follow(f"/events/{code}/start/")
    live.wait(5)
    match = players[0].at_match(game_in(wires[0].until(lambda state: state["your_url"])))
    assert match.refused("chat", text="hello") == "chat_restricted"
    teacher.follow(f"/events/{code}/end/")


def test_a_private_event_has_no_spectators_and_sees_a_removed_entrant_out(live):
    teacher, code = opened(live, kind="swiss")
    with pytest.raises(InvalidStatus):
        live.player().socket(f"/ws/events/{code}/")
    _, wire = entered(live, code, "Joan")
    assert teacher.post(f"/events/{code}/start/").status_code == 409
    teacher.follow(f"/events/{code}/entrants/{wire.state['you']}/remove/")
    assert wire.next("error")["code"] == "event_closed"
    with pytest.raises(ConnectionClosed):
        wire.settle()


def test_a_race_has_no_pause_hint_or_solution_while_it_lasts(live):
    teacher, code = opened(live, kind="race")
    joan, wire = entered(live, code, "Joan")
    teacher.follow(f"/events/{code}/start/")
    assert wire.until(phase="countdown")["your_url"] is None
    live.wait(5)
    game = game_in(wire.until(lambda state: state["your_url"]))
    puzzle = joan.at_puzzle(game)
    assert puzzle.refused("pause") == "cannot_pause"
    assert puzzle.refused("hint") == "no_hint"
    teacher.follow(f"/events/{code}/end-round/")
    puzzle.until(lambda state: state["status"] != "playing")
    solution = f"/trencadis/games/{game}/solution/"
    assert joan.post(solution).status_code == 409
    teacher.follow(f"/events/{code}/end/")
    assert joan.post(solution).status_code == 200
