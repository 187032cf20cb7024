import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import transaction
from websockets.exceptions import ConnectionClosed, InvalidStatus

from matches.models import STORE
from tests.battleship.matches import SHIPS, Duel
from tools.stack import eventually


def test_a_match_is_played_to_the_end_and_both_fleets_are_then_shown(live):
    duel = Duel.seat(live).start()
    assert [len(seat["ships"]) for seat in duel.wires[0].state["seats"]] == [5, 0]
    state = duel.finish(winner=1)
    assert (state["winner"], state["ending"], state["turn"], state["remaining_ms"]) == (
        1,
        "sunk",
        None,
        None,
    )
    assert [(seat["points"], seat["points_change"]) for seat in state["seats"]] == [
        (1338, -162),
        (1662, 162),
    ]
    assert state["seats"][0]["sea"][:2] == ["#####.....", "####......"]
    assert [len(seat["ships"]) for seat in state["seats"]] == [5, 5]


def test_the_first_state_has_every_field_of_the_public_interface(live):
    host = live.player()
    state = host.at_match(host.create_match(turn_seconds=30)).state
    promised = {
        "status": "waiting", "mode": "classic", "turn_seconds": 30, "you": 0, "turn": None,
        "remaining_ms": None, "can_start": False, "last_shot": None, "can_claim": False,
        "winner": None, "ending": None, "rematch_offered_by": None, "rematch_url": None,
    }  # fmt: skip
    seat = {"name": host.name, "points": 1500, "placed": False, "connected": True, "ships": []}
    assert promised.items() <= state.items()
    assert (seat | {"sea": ["." * 10] * 10}).items() <= state["seats"][0].items()
    assert state["seats"][1] is None


BAD_FRAMES = [
    ("{", "bad_json"),
    ("[]", "bad_json"),
    ("9" * 5000, "bad_json"),
    ("[" * 9000, "bad_json"),
    ('{"type": "sync", "a": [[[[[[[[1]]]]]]]]}', "bad_json"),
    (b"{}", "binary_frame"),
    ("x" * 200_000, "frame_too_large"),
    ({}, "bad_field"),
    ({"type": ["fire"]}, "bad_field"),
    ({"type": "surrender"}, "unknown_type"),
    ({"type": "fire"}, "bad_field"),
    ({"type": "fire", "cell": 7}, "bad_field"),
    ({"type": "fire", "cell": "A1", "version": True}, "bad_field"),
    ({"type": "fire", "cell": "K11"}, "bad_cell"),
    ({"type": "fire", "cell": "A1"}, "not_started"),
    ({"type": "place", "ships": [1]}, "bad_field"),
    ({"type": "place", "ships": SHIPS[:4]}, "bad_fleet"),
    ({"type": "place", "ships": [{**ship, "at": "A1"} for ship in SHIPS]}, "bad_fleet"),
    ({"type": "place", "ships": [{**ship, "ship": "raft"} for ship in SHIPS]}, "bad_field"),
    ({"type": "start"}, "not_ready"),
    ({"type": "claim"}, "not_started"),
    ({"type": "rematch"}, "no_rematch"),
    ({"type": "free_seat"}, "cannot_free_seat"),
    ({"type": "chat", "text": " \n "}, "empty_message"),
    ({"type": "chat", "text": "a" * 501}, "message_too_long"),
    ({"type": "chat", "text": "a\0b"}, "bad_text"),
    ({"type": "chat", "text": "a\ud800"}, "bad_text"),
]


def test_bad_input_gets_a_code_and_words_changes_nothing_and_leaves_the_socket_open(live):
    wire = Duel.seat(live).wires[0]
    before = wire.until(lambda state: state["seats"][1]["connected"])
    for frame, code in BAD_FRAMES:
        wire.connection.send(json.dumps(frame) if isinstance(frame, dict) else frame)
        error = wire.next("error")
        assert (error["code"], bool(error["message"])) == (code, True), frame
    wire.send("sync")
    assert wire.next("state") == before
    assert wire.heard("chat") == []


def test_a_double_click_fires_once_and_cells_are_read_in_either_case(live):
    duel = Duel.seat(live, mode="alternative").start()
    state = duel.state
    wire = duel.wires[state["turn"]]
    assert duel.wires[1 - state["turn"]].refused("fire", cell="A1") == "not_your_turn"
    wire.send("fire", cell=" a1", version=state["version"])
    assert wire.refused("fire", cell="b1", version=state["version"]) == "stale_version"
    assert wire.refused("fire", cell="A1") == "already_fired"
    assert wire.settle()["seats"][1 - state["turn"]]["sea"][0] == "x........."


def test_any_viewers_sync_passes_a_turn_that_has_run_out(live):
    duel = Duel.seat(live).start()
    watcher = live.visitor().at_match(duel.code)
    turn = watcher.state["turn"]
    live.skip(301)
    watcher.send("sync")
    assert 290_000 < watcher.until(turn=1 - turn)["remaining_ms"] <= 300_000
    assert duel.wires[0].until(turn=1 - turn)["last_shot"] is None


def test_presence_is_by_player_and_match_over_all_their_tabs(live):
    duel = Duel.seat(live)
    host, guest = duel.players
    other_match = live.player().create_match()
    guest.at_match(other_match)
    second_tab = guest.at_match(duel.code)
    duel.wires[1].close()
    second_tab.send("place", ships=SHIPS)
    duel.wires[0].until(lambda state: state["seats"][1]["placed"])
    assert host.at_match(duel.code).state["seats"][1]["connected"]
    second_tab.close()
    duel.wires[0].until(lambda state: not state["seats"][1]["connected"])


def test_the_one_who_stayed_is_told_when_the_win_can_be_claimed(live):
    duel = Duel.seat(live, turn_seconds=100).start()
    stays = duel.wires[1 - duel.state["turn"]]
    duel.wires[duel.state["turn"]].close()
    stays.until(lambda state: not state["seats"][state["turn"]]["connected"])
    assert stays.refused("claim") == "cannot_claim"
    live.wait(101)
    stays.until(can_claim=True)
    stays.send("claim")
    assert stays.until(ending="left")["winner"] == stays.state["you"]


def test_the_host_is_told_when_the_seat_can_be_freed(live):
    duel = Duel.seat(live)
    live.wait(121)
    duel.wires[0].until(can_free_seat=True)
    duel.wires[0].send("free_seat")
    assert duel.wires[1].until(status="waiting")["you"] is None


def test_spectators_are_counted_and_can_neither_play_nor_chat(live):
    duel = Duel.seat(live).start()
    duel.wires[0].send("chat", text="between us")
    duel.wires[1].next("chat")
    visitor, member = live.visitor().at_match(duel.code), live.player().at_match(duel.code)
    while duel.wires[0].next("watchers")["count"] != 2:
        pass
    duel.wires[0].send("chat", text="still between us")
    duel.wires[1].next("chat")
    assert visitor.refused("chat", text="hello") == "login_required"
    assert member.refused("chat", text="hello") == "not_a_player"
    for wire in (visitor, member):
        assert wire.state["you"] is None
        assert {wire.refused("fire", cell="A1"), wire.refused("withdraw")} == {"not_a_player"}
        assert "between us" not in "".join(wire.raw)


def test_a_private_matchs_socket_is_for_its_players_alone(live):
    duel = Duel.seat(live, private="on")
    for outsider in (live.visitor(), live.player()):
        with pytest.raises(InvalidStatus):
            outsider.at_match(duel.code)
    assert duel.wires[1].refused("withdraw") == "private_match"
    with pytest.raises(ConnectionClosed):
        duel.wires[1].receive()


def test_both_clicking_rematch_gives_one_new_match_with_the_same_chat(live):
    duel = Duel.seat(live).start()
    duel.wires[0].send("chat", text="again?")
    duel.wires[0].send("withdraw")
    for wire in duel.wires:
        wire.until(status="over")
        wire.send("rematch")
    urls = {wire.until(lambda state: state["rematch_url"])["rematch_url"] for wire in duel.wires}
    assert len(urls) == 1
    again = duel.players[1].at_match(urls.pop().split("/")[2])
    assert (again.state["status"], again.state["series"]) == ("placing", [0, 1])
    assert again.next("chat")["text"] == "again?"


def test_a_rematch_offer_lapses_when_its_maker_leaves(live):
    duel = Duel.seat(live).start()
    duel.wires[0].send("withdraw")
    duel.wires[0].send("rematch")
    duel.wires[1].until(rematch_offered_by=0)
    duel.wires[0].close()
    duel.wires[1].until(lambda state: not state["seats"][0]["connected"])
    live.wait(10)
    duel.wires[1].until(rematch_offered_by=None)
    duel.wires[1].send("rematch")
    assert duel.wires[1].until(rematch_offered_by=1)["rematch_url"] is None


def test_the_computer_answers_by_itself(live):
    player = live.player()
    wire = player.at_match(player.follow("/matches/computer/", level=" Hard", mode="classic"))
    assert (
        wire.state["seats"][1] | {"placed": True, "ships": [], "computer": "hard"}
        == wire.state["seats"][1]
    )
    wire.send("place", ships=SHIPS)
    for cell in ("A1", "B2"):
        wire.until(turn=0)
        wire.send("fire", cell=cell)
        wire.until(last_shot={"by": 0, "cell": cell})
    assert wire.until(turn=0)["last_shot"]["by"] == 1


def test_a_broadcast_to_a_socket_that_is_just_closing_is_no_fault(live, caplog):
    code = live.player().create_match()

    def come_and_go(visitor):
        for _ in range(25):
            wire = visitor.socket(f"/ws/matches/{code}/")
            # Eight at one row may keep each other waiting for longer than a socket does.
            assert wire.next("state", "error").get("code") in (None, code, "try_again")
            wire.close()

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(come_and_go, [live.visitor() for _ in range(8)]))
    assert "ERROR" not in caplog.text


def test_a_crowd_that_is_slow_to_come_in_holds_up_no_shot(live):
    duel, code = Duel.seat(live).start(), live.player().create_match()

    def have_knocked():
        return live.visitor().get("/healthz").is_success and all(each.running() for each in crowd)

    with ThreadPoolExecutor(8) as threads:
        with transaction.atomic():
            STORE.lock(code)
            crowd = [threads.submit(live.visitor().at_match, code) for _ in range(8)]
            eventually(have_knocked)
            for _ in range(10):
                duel.fire()
            assert live.visitor().at_match(duel.code).state["status"] == "playing"
            assert not any(each.done() for each in crowd)
        assert [each.result().state["status"] for each in crowd] == ["waiting"] * 8


def test_a_command_with_an_ack_is_answered_with_it_and_a_line_sent_again_counts_once(live):
    duel = Duel.seat(live)
    wire = duel.wires[0]
    for ack in (1, 2):
        wire.send("chat", text="Ahoy", key=77, ack=ack)
        assert wire.next("ack") == {"type": "ack", "ack": ack}
    wire.send("start", ack=3)
    assert {"code": "not_ready", "ack": 3}.items() <= wire.next("error").items()
    assert duel.players[0].user.messages.count() == 1
