import pytest

from accounts.models import User
from chat import actions, perspective
from chat.refusals import PhrasesOnly
from tests.battleship.matches import Duel


def guest_at(live):
    guest = live.visitor()
    guest.follow("/accounts/guest/")
    return guest


def test_a_phrase_is_heard_in_each_readers_language_now_and_later(live):
    duel = Duel.seat(live)
    catalan = duel.players[1].at_match(duel.code, **{"Accept-Language": "ca"})
    duel.wires[0].send("phrase", phrase=" Good_Luck ")
    assert duel.wires[1].next("chat")["text"] == "Good luck!"
    assert catalan.next("chat")["text"] == "Bona sort!"
    later = duel.players[1].at_match(duel.code, **{"Accept-Language": "es"})
    assert later.next("chat")["text"] == "¡Buena suerte!"
    assert duel.wires[0].refused("phrase", phrase="anything I like") == "bad_field"


def test_a_guest_sends_and_sees_phrases_only_and_nothing_of_the_lobbys_chat(live):
    duel = Duel.seat(live, [live.player(), guest_at(live)], private="on")
    member, guest = duel.wires
    assert guest.refused("chat", text="hello") == "chat_restricted"
    member.send("chat", text="where do you live?")
    member.send("phrase", phrase="hello")
    assert guest.next("chat")["text"] == "Hello!"

    speaker, listener = (player.socket("/ws/lobby/") for player in duel.players)
    speaker.send("phrase", phrase="hello")
    speaker.settle()
    assert listener.refused("phrase", phrase="hello") == "chat_restricted"
    assert listener.heard("chat") == []


def test_a_player_limits_their_own_chat_and_open_pages_follow(live):
    duel = Duel.seat(live)
    duel.wires[0].send("chat", text="free text")
    line = duel.wires[1].next("chat")
    duel.players[1].follow("/accounts/chat/", chat="phrases")
    assert duel.wires[1].next("chat_removed")["id"] == line["id"]
    assert duel.wires[1].refused("chat", text="mine") == "chat_restricted"
    duel.players[1].follow("/accounts/chat/", chat="off")
    assert duel.wires[1].refused("phrase", phrase="hello") == "chat_restricted"


@pytest.mark.parametrize(("setting", "shown"), [("phrases", ["Hello!"]), ("off", [])])
def test_a_portals_limit_holds_whatever_a_player_chooses(ana, now, settings, setting, shown):
    room = actions.public_room_id()
    actions.say(room_id=room, user_id=ana.pk, text="free", at=now.wall)
    actions.say(room_id=room, user_id=ana.pk, text="", phrase="hello", at=now.wall)
    settings.CHAT = setting
    assert User.objects.get().chat == "free"
    with pytest.raises(PhrasesOnly):
        actions.say(room_id=room, user_id=ana.pk, text="free", at=now.wall)
    _, lines = perspective.recent(room, ana.pk, perspective.limit_in(room, ana.pk))
    assert [line["text"] for line in lines.values()] == shown
