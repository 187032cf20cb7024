"""Playing any match or puzzle over its sockets, for the story and for the tests."""

from battleship.rules.board import Board
from tests.battleship.matches import FLEETS, SHIPS, Duel
from tests.trencadis.games import position_from
from trencadis.solver import solve


class Game(Duel):
    """A match on either board, which its players come to in any order."""

    @classmethod
    def at(cls, code, *players):
        seated = sorted(((p, p.at_match(code)) for p in players), key=lambda e: e[1].state["you"])
        return cls(code, *map(list, zip(*seated, strict=True)))

    @property
    def board(self):
        return Board(self.state["board"])

    def place(self):
        """For a match that starts by itself."""
        for wire in self.wires:
            if not wire.state["seats"][wire.state["you"]]["placed"]:
                wire.send("place", ships=[s for s in SHIPS if s["ship"] in self.board.kinds])
        for wire in self.wires:
            wire.until(status="playing")
        return self

    def next_cell(self, hit):
        sea = self.state["seats"][1 - self.state["turn"]]["sea"]
        ships = {cell for ship in FLEETS[self.board] for cell in ship.cells}
        untried = (cell for cell in self.board.cells if sea[cell.row][cell.column] == ".")
        return str(next(cell for cell in untried if (cell in ships) == hit))

    def won_by(self, player):
        """Plays it out, and returns its last state."""
        seat = self.players.index(player)
        state = self.finish(winner=seat)
        assert (state["ending"], state["winner"]) == ("sunk", seat)
        self.leave()
        return state

    def leave(self):
        for wire in self.wires:
            wire.close()


def what_matters_in(state):
    """The part of a match's state that neither time nor a reconnection changes."""
    seats = [seat for seat in state["seats"] if seat]
    return {
        **{name: state[name] for name in ("status", "mode", "you", "turn", "last_shot")},
        "seas": [" ".join(seat["sea"]) for seat in seats],
        "ships": [" ".join(ship["at"] for ship in seat["ships"]) for seat in seats],
    }


def as_last_seen(code, wire):
    return {"code": code, "seen": what_matters_in(wire.settle())}


def win_puzzle(wire):
    moves = solve(position_from(" ".join(wire.state["board"])))
    for n, move in enumerate(moves, start=wire.state["moves"] + 1):
        wire.send("shift", move=move.name, n=n)
    wire.until(status="won")
    wire.close()


def win_with_hints(wire):
    while wire.state["status"] == "playing":
        n = wire.state["moves"] + 1
        wire.send("hint")
        wire.send("shift", move=wire.next("hint")["move"], n=n)
        wire.until(moves=n)
    assert wire.state["status"] == "won"
    wire.close()
