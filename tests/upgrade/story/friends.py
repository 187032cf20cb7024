"""Follows, challenges, slow matches, and a place in quick pairing."""

from tests.battleship.matches import SHIPS
from tests.upgrade.games import Game, as_last_seen
from tests.upgrade.story.cast import say


def challenge(maker, target_name, **terms):
    """A slow one, as a live one lapses when its maker leaves."""
    return maker.follow(f"/players/{target_name}/challenge/", **{"turn_days": 3} | terms)


def accept(target, code):
    return target.follow(f"/challenges/{code}/accept/")


def leave_in_mid_salvo(game):
    for hit in (True, False, True, False, True):
        game.fire(hit)
    left = as_last_seen(game.code, game.wires[0])
    game.leave()
    return left


def play(cast):
    anna, bruna, cesc, dani = map(cast.sign_up, ["Anna", "Bruna", "Cesc", "Dani"])
    for follower, followed in ((anna, bruna), (bruna, anna), (cesc, anna)):
        follower.follow(f"/players/{followed.name}/follow/")

    challenges = {
        "accepted": challenge(anna, "Bruna"),
        "declined": challenge(cesc, "Anna"),
        "cancelled": challenge(dani, "Bruna"),
        "to accept": challenge(cesc, "Bruna", board="skirmish", mode="alternative"),
        "to decline": challenge(dani, "Cesc"),
    }
    anna.follow(f"/challenges/{challenges['declined']}/decline/")
    dani.follow(f"/challenges/{challenges['cancelled']}/cancel/")
    anna.follow("/accounts/challengers/", challengers="followed")
    dani.follow("/accounts/chat/", chat="phrases")

    playing = Game.at(accept(bruna, challenges["accepted"]), anna, bruna).place()
    say(playing.wires[1], "Demà continuem")
    placing = Game.seat(cast, [cesc, dani], turn_days=1, mode="alternative")
    placing.wires[0].send("place", ships=SHIPS)
    placing.wires[0].until(lambda state: state["seats"][0]["placed"])
    slow = {
        "playing": leave_in_mid_salvo(playing),
        "placing": as_last_seen(placing.code, placing.wires[0]),
        "waiting": {"code": dani.create_match(turn_days=7, mode="alternative", private="on")},
    }
    placing.leave()

    searching = dani.follow("/matches/quick/", board="skirmish")
    dani.follow(f"/matches/{searching}/meanwhile/", play="mosaic")
    return {"challenges": challenges, "slow": slow}
