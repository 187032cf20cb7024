"""One device plays at a time."""

import pytest

from tools.stack import eventually


@pytest.fixture
def game(live):
    player = live.player()
    code = player.follow("/trencadis/levels/6/")

    def opened_on(device):
        wire = player.socket(f"/ws/trencadis/{code}/?device={device}")
        wire.until()
        return wire

    opened_on.is_paused = player.user.puzzles.filter(needs_contact=False).exists
    return opened_on


def test_a_named_device_plays_only_after_taking_over(game):
    laptop, phone = game("laptop"), game("phone")
    assert phone.state["device"] == "laptop"
    for command, fields in {"shift": {"move": "R5+", "n": 1}, "pause": {}, "hint": {}}.items():
        assert phone.refused(command, **fields) == "other_device"
    phone.send("resume")
    laptop.until(device="phone", paused=False)
    assert laptop.refused("shift", move="R5+", n=1) == "other_device"


def test_a_shift_from_a_socket_with_no_name_takes_over(game):
    page, script = game("page"), game("")
    page.send("pause")
    script.until(paused=True)
    script.send("shift", move="R5+", n=1)
    page.until(device="", moves=1, paused=False)


def test_the_game_pauses_when_the_device_that_plays_it_goes_and_not_when_another_does(game):
    laptop, tablet, phone = game("laptop"), game("tablet"), game("phone")
    phone.send("resume")
    laptop.until(device="phone")
    tablet.close()
    phone.send("shift", move="R5+", n=1)
    assert not phone.until(moves=1)["paused"]
    phone.close()
    eventually(game.is_paused)
    assert [state["paused"] for state in (laptop.until(paused=True), *phone.heard("state"))].count(
        True
    ) == 1
