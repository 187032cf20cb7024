from datetime import timedelta

import pytest

from accounts.actions import conduct
from accounts.models import Chat
from chat import actions, perspective
from chat.models import Message, Room
from chat.refusals import ChattingTooFast
from chat.text import message_text
from tests.battleship.matches import Duel


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Bona sort! 👩‍👧 ", "Bona sort! 👩‍👧"),
        ("two\r\nlines", "two lines"),
        ("<b>as text</b>", "<b>as text</b>"),
        ("\u202eturned", "turned"),
        ("é" * 500, "é" * 500),
    ],
)
def test_a_message_is_one_line_of_what_was_typed(typed, kept):
    assert message_text(typed) == kept


def say(wire, text):
    wire.send("chat", text=text)
    while wire.next("chat")["text"] != text:
        pass


def texts(wire):
    wire.settle()
    removed = {frame["id"] for frame in wire.heard("chat_removed")}
    return [line["text"] for line in wire.heard("chat") if line["id"] not in removed]


def test_players_chat_before_during_and_after_and_hear_it_again_on_connecting(live):
    duel = Duel.seat(live)
    say(duel.wires[0], "before")
    duel.start()
    say(duel.wires[1], "during")
    duel.wires[0].send("withdraw")
    say(duel.wires[0], "after")
    again = duel.players[1].at_match(duel.code)
    assert texts(again) == ["before", "during", "after"]
    assert again.heard("chat")[1]["author"] == duel.players[1].name


def test_a_guest_hears_only_what_is_said_while_they_sit(live):
    duel = Duel.seat(live)
    host, gone = duel.wires
    say(gone, "first guest")
    gone.send("withdraw")
    host.until(status="waiting")
    newcomer = live.player()
    newcomer.follow(f"/matches/{duel.code}/join/")
    wire = newcomer.at_match(duel.code)
    say(wire, "second guest")
    say(host, "welcome")
    assert wire.next("chat")["text"] == "welcome"
    assert texts(wire) == ["second guest", "welcome"]
    assert texts(gone) == ["first guest"]


def test_blocking_hides_chat_on_an_open_page_history_included(live):
    duel = Duel.seat(live)
    say(duel.wires[1], "rude")
    duel.wires[0].next("chat")
    duel.players[0].follow(f"/players/{duel.players[1].name}/block/")
    duel.wires[0].next("chat_removed")
    say(duel.wires[1], "ruder")
    say(duel.wires[0], "calm")
    assert texts(duel.wires[0]) == texts(duel.players[0].at_match(duel.code)) == ["calm"]


def test_the_heartbeat_sends_a_message_whose_broadcast_was_lost(live):
    duel = Duel.seat(live)
    duel.wires[1].settle()
    room = Room.objects.filter(matches__code=duel.code)
    Message.objects.create(
        room=room.get(),
        version=1,
        author=duel.players[0].user,
        text="lost",
        created_at="2026-01-01T00:00Z",
    )
    room.update(version=1)
    live.beat()
    assert duel.wires[1].next("chat")["text"] == "lost"


def test_lobby_chat_is_for_signed_in_players(live):
    ana, biel, visitor = (
        caller.socket("/ws/lobby/") for caller in (live.player(), live.player(), live.visitor())
    )
    biel.settle()
    say(ana, "anyone?")
    while biel.next("chat")["text"] != "anyone?":
        pass
    assert visitor.refused("chat", text="me!") == "login_required"
    assert texts(visitor) == []


def test_a_player_can_say_ten_things_in_ten_seconds(ana, biel, now, rate_limits):
    room_id = actions.public_room_id()
    for _ in range(10):
        actions.say(room_id=room_id, user_id=ana.pk, text="hello", at=now.wall)
    with pytest.raises(ChattingTooFast):
        actions.say(room_id=room_id, user_id=ana.pk, text="hello", at=now.wall)
    actions.say(room_id=room_id, user_id=biel.pk, text="hello", at=now.wall)


def test_a_block_works_one_way_and_can_be_undone(ana, biel, now):
    room_id = actions.public_room_id()
    for user in (ana, biel):
        actions.say(room_id=room_id, user_id=user.pk, text="hello", at=now.wall)
    conduct.block(blocker=ana, blocked=biel)
    assert [len(perspective.recent(room_id, user.pk, Chat.FREE)[1]) for user in (ana, biel)] == [
        1,
        2,
    ]
    conduct.unblock(blocker=ana, blocked=biel)
    assert len(perspective.recent(room_id, ana.pk, Chat.FREE)[1]) == 2


def test_lobby_chat_is_kept_for_thirty_days(ana, now):
    for days in (31, 29):
        actions.say(
            room_id=actions.public_room_id(),
            user_id=ana.pk,
            text=str(days),
            at=now.wall - timedelta(days),
        )
    actions.clear_old_public_chat(now=now)
    assert Message.objects.get().text == "29"
