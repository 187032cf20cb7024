import pytest
from websockets.exceptions import InvalidStatus

from tests.trencadis.games import rig, solution_of
from tools.stack import eventually

LIMITED = {"difficulty": 6, "time_mode": "attack", "limited_moves": "on"}


def test_the_first_state_has_every_field_of_the_public_interface(live):
    player = live.player()
    state = player.at_puzzle(player.follow("/trencadis/free/")).state
    promised = {
        "status": "playing", "moves": 0, "moves_left": None, "remaining_ms": None, "par": None,
        "exchanges_left": 0, "paused": False, "effects": [], "stars": None, "points": None,
    }  # fmt: skip
    assert promised.items() <= state.items()
    assert state["board"] == ["...YYY..."] * 3 + ["GGGLLLBBB"] * 3 + ["...RRR..."] * 3


def test_a_move_sent_again_counts_once_and_bad_ones_are_refused(live):
    player = live.player()
    wire = player.at_puzzle(player.follow("/trencadis/free/"))
    wire.send("shift", move="r4+", n=1)
    after = wire.until(moves=1)
    wire.send("shift", move="R4+", n=1)
    assert wire.next("state")["version"] == after["version"]
    assert (
        wire.refused("shift", move="R4+", n=3)
        == wire.refused("shift", move="R4+", n=0)
        == "out_of_order"
    )
    assert wire.refused("shift", move="R0+", n=2) == "bad_move"
    assert wire.refused("shift", move="R4+") == wire.refused("exchange", gain="luck") == "bad_field"
    assert wire.refused("exchange", gain="time") == "cannot_exchange"
    wire.send("sync")
    assert wire.next("state")["board"] == after["board"]


def test_a_double_click_on_an_exchange_counts_once_and_resumes_a_paused_game(live):
    player = live.player()
    wire = player.at_puzzle(player.follow("/trencadis/random/", **LIMITED))
    moves_left = wire.state["moves_left"]
    wire.send("pause")
    wire.until(paused=True)
    wire.send("exchange", gain="moves", exchanges_left=3)
    assert wire.refused("exchange", gain="moves", exchanges_left=3) == "stale_exchange"
    wire.until(paused=False, exchanges_left=2, moves_left=moves_left + 10)


def test_par_arrives_after_the_start_and_following_hints_finishes_the_board(live):
    player = live.player()
    wire = player.at_puzzle(player.follow("/trencadis/random/", difficulty=8, time_mode="free"))
    assert wire.state["par"] is None
    assert 0 < wire.until(lambda state: state["par"], seconds=60)["par"] <= 35
    wire.send("shift", move="R5+", n=1)
    wire.until(moves=1)
    while wire.state["status"] == "playing":
        wire.send("hint")
        n = wire.state["moves"] + 1
        wire.send("shift", move=wire.next("hint")["move"], n=n)
        wire.until(moves=n)
    assert (wire.state["status"], wire.state["moves"] < 50) == ("won", True)


def test_the_server_speaks_up_when_a_power_up_starts_and_ends_and_when_time_runs_out(live):
    player = live.player()
    code = player.follow("/trencadis/levels/6/")
    rig(code, time_limit=1500, draws={"freeze_at": 700, "freeze_for": 700})
    wire = player.at_puzzle(code)
    wire.until(status="lost", remaining_ms=0)
    kinds = [[effect["kind"] for effect in state["effects"]] for state in wire.heard("state")]
    assert (kinds[0], kinds[1], kinds[2]) == ([], ["freeze_time"], [])


def test_closing_the_last_tab_pauses_and_another_device_goes_on_from_there(live):
    player = live.player()
    code = player.follow("/trencadis/levels/6/")
    first, second = player.at_puzzle(code), player.at_puzzle(code)
    solution = solution_of(code)
    first.send("shift", move=solution[0].name, n=1)
    board = second.until(moves=1)["board"]
    first.close()
    second.send("sync")
    assert not second.next("state")["paused"]
    second.close()
    eventually(player.user.puzzles.filter(needs_contact=False).exists)
    tabs = [player.at_puzzle(code), player.at_puzzle(code)]
    assert (tabs[0].state["paused"], tabs[0].state["board"]) == (True, board)
    for n, move in enumerate(solution[1:], start=2):
        for tab in tabs:
            tab.send("shift", move=move.name, n=n)
    assert [tab.until(status="won")["stars"] for tab in tabs] == [3, 3]
    assert player.user.progress.values_list("won", "played").get() == (1, 1)


def test_a_page_that_falls_silent_does_not_lose_on_time(served):
    player = served.player()
    code = player.follow("/trencadis/levels/6/")
    rig(code, time_limit=11_000)  # It would run out before the silence counts as lost contact.
    wire = player.at_puzzle(code)
    wire.settle()  # One ping, and then a tunnel.
    state = wire.until(lambda state: state["paused"] or state["status"] != "playing", seconds=30)
    assert (state["status"], state["paused"]) == ("playing", True)
    assert state["remaining_ms"] >= 4000  # Up to 4 s of silence are charged; the rest is slack.


def test_a_games_socket_is_for_its_player_alone(live):
    code = live.player().follow("/trencadis/free/")
    for outsider in (live.visitor(), live.player()):
        with pytest.raises(InvalidStatus):
            outsider.at_puzzle(code)
