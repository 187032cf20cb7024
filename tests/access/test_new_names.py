"""A name that is taken away goes from the pages that are open."""

from core import clock
from events.actions import entrants
from moderation.actions import players
from tests.battleship.matches import Duel
from tests.events.room import Room
from tests.people import moderator, unused


def test_a_moderators_rename_reaches_the_match_its_chat_and_the_lobby_at_once(live):
    duel = Duel.seat(live).start()
    rude, opponent, lobby = duel.players[0], duel.wires[1], duel.players[1].socket("/ws/lobby/")
    for wire in (duel.wires[0], rude.socket("/ws/lobby/")):
        wire.send("chat", text=(text := unused("hello")))
    while lobby.next("chat")["text"] != text:
        pass
    line = opponent.next("chat")

    name, by = unused("kind"), moderator(unused("mod"))
    players.rename(moderator=by, player=rude.user, name=name, reason="Rude.", now=clock.now())

    assert opponent.next("chat") == {**line, "author": name}
    assert opponent.heard("chat_removed") == [{"type": "chat_removed", "id": line["id"]}]
    opponent.until(lambda state: state["seats"][0]["name"] == name, seconds=3)
    assert lobby.next("chat")["author"] == name
    while name not in str(lobby.heard("lobby")[-1:]):
        lobby.next("lobby")


def test_an_organisers_rename_reaches_the_opponent_in_mid_match(live):
    opponent = live.player()
    room = Room(clock.now(), "Rude", opponent.user).start()
    wire = opponent.at_match(room.game_of("Rude"))
    entrants.rename(
        code=room.code, by=room.organiser.pk, entrant_id=room.rows["Rude"]["id"], name="Joan"
    )
    assert wire.until(lambda state: "Joan" in [seat["name"] for seat in state["seats"]], seconds=3)
