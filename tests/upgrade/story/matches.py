"""Live matches, finished and at each stage on the way."""

from battleship.rules.grid import CELLS
from tests.battleship.matches import SHIPS
from tests.upgrade.games import Game, as_last_seen
from tests.upgrade.story.cast import code_in, say


def finish(cast):
    def start(host, guest, **options):
        return Game.seat(cast, [cast[host], cast[guest]], **options).start()

    rated = start("Núria", "Àlex")
    say(rated.wires[0], "Bona sort, Àlex!")
    rated.finish()
    for wire in rated.wires:
        wire.send("rematch")
    url = rated.wires[0].until(lambda state: state["rematch_url"])["rematch_url"]
    rematch = Game.at(code_in(url), *rated.players).place()
    rated.leave()
    codes = {
        "rated": rated.code,
        "rematch": concede(rematch),
        "private": concede(start("Jordi", "Laia", private="on", casual="on")),
        "with a deleted player": concede(start("Laia", "Oriol")),
        "against the computer": _play_out_against_the_computer(cast["Pau"]),
    }
    for number, loser in enumerate(["Jordi", "Jordi", "Laia", "Pau", "Àlex"], start=1):
        codes[f"refunded {number}"] = concede(start("Tauró", loser))
    return codes


def concede(game):
    """The second seat gives up after a shot each, which is enough to move points."""
    game.fire()
    game.fire()
    game.wires[1].send("withdraw")
    game.wires[0].until(status="over")
    game.leave()
    return game.code


def _play_out_against_the_computer(player):
    code, wire = _face_the_computer(player)
    for cell in CELLS:
        if _fire_and_await_turn(wire, cell)["status"] == "over":
            break
    wire.close()
    return code


def _face_the_computer(player):
    code = player.follow("/matches/computer/", level="hard", mode="alternative")
    wire = player.at_match(code)
    wire.send("place", ships=SHIPS)
    wire.until(turn=0)
    return code, wire


def _fire_and_await_turn(wire, cell):
    wire.send("fire", cell=str(cell))
    wire.until(last_shot={"by": 0, "cell": str(cell)})
    return wire.until(lambda state: state["turn"] != 1)


def leave_running(cast):
    computer, wire = _face_the_computer(cast["Xaval"])
    for cell in CELLS[:2]:
        _fire_and_await_turn(wire, cell)

    waiting = cast["Pau"].create_match()

    placing = Game.seat(cast, [cast["Jordi"], cast["Laia"]])
    placing.wires[0].send("place", ships=SHIPS)
    placing.wires[0].until(lambda state: state["seats"][0]["placed"])

    playing = Game.seat(cast, [cast["Núria"], cast["Àlex"]]).start()
    for hit in (True, False, True, True, False):
        playing.fire(hit)
    say(playing.wires[1], "Fins aviat 👋")
    cast.visitor().at_match(playing.code)

    return {
        "computer": as_last_seen(computer, wire),
        "waiting": as_last_seen(waiting, cast["Pau"].at_match(waiting)),
        "placing": as_last_seen(placing.code, placing.wires[0]),
        "playing": as_last_seen(playing.code, playing.wires[0]),
    }
