"""Matches for tests to start from: through the actions, and over real sockets."""

from dataclasses import dataclass

from battleship.actions.fleets import place
from battleship.rules.board import Board, Kind
from battleship.rules.fleet import Ship, fleet_of
from battleship.rules.grid import CELLS, Cell
from battleship.rules.notation import ship_view
from matches.actions import play, seats
from matches.rules.options import MAIN_GAME, Options
from matches.table import read

LETTERS = dict(zip("CBRSD", Kind, strict=True))


def quick_pair(*, user_id, now, board=None):
    return seats.pair(user_id=user_id, now=now, game=MAIN_GAME, board=board)


def fleet_from(picture):
    rows = picture.split()
    ships = []
    for letter, kind in LETTERS.items():
        cells = [
            Cell(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign == letter
        ]
        ships.append(Ship(kind, cells[0], vertical=cells[0].column == cells[1].column))
    return fleet_of(ships, Board.STANDARD)


FLEET = fleet_from("""
    CCCCC.....
    BBBB......
    RRR.......
    SSS.......
    DD........
""")
SHIPS = [ship_view(ship) for ship in FLEET]
SMALL_FLEET = tuple(ship for ship in FLEET if ship.kind in Board.SKIRMISH.kinds)
FLEETS = {Board.STANDARD: FLEET, Board.SKIRMISH: SMALL_FLEET}
HITS = [cell for ship in FLEET for cell in sorted(ship.cells)]
MISSES = [cell for cell in reversed(CELLS) if cell not in HITS]


def seated(host, guest, now, **options):
    code = seats.create(user_id=host.pk, options=Options(**options), now=now)
    seats.join(code=code, user_id=guest.pk, now=now)
    return code


def started(host, guest, now, **options):
    code = seated(host, guest, now, **options)
    for user in (host, guest):
        place(
            code=code, user_id=user.pk, ships=FLEETS[options.get("board", Board.STANDARD)], now=now
        )
    if read(code).state.has_real_host:
        play.start(code=code, user_id=host.pk, now=now)
    return code


def shooter_of(code):
    battle = read(code).state
    return battle.players[battle.turn].user_id


def fire_next(code, now, winner=None):
    """One shot by whoever's turn it is: a hit if that is `winner`, or else a miss."""
    battle = read(code).state
    user_id = battle.players[battle.turn].user_id
    targets = HITS if winner and winner.pk == user_id else MISSES
    cell = next(cell for cell in targets if cell not in battle.moves_of(battle.turn))
    return play.move(code=code, user_id=user_id, what=cell, now=now).table


def won(winner, loser, now, **options):
    code = started(winner, loser, now, **options)
    while not fire_next(code, now, winner).state.outcome:
        pass
    return code


def conceded(winner, loser, now, **options):
    """The shortest match that moves points: a shot each, and a withdrawal."""
    code = started(winner, loser, now, **options)
    fire_next(code, now)
    fire_next(code, now)
    play.withdraw(code=code, user_id=loser.pk, now=now)
    return code


@dataclass
class Duel:
    """Two players at a real server, with their sockets by seat."""

    code: str
    players: list
    wires: list

    @classmethod
    def seat(cls, live, players=None, urls=(None, None), **options):
        host, guest = players = players or [live.player("ana"), live.player("biel")]
        code = host.create_match(**options)
        guest.follow(f"/matches/{code}/join/")
        wires = [player.at_match(code, url=url) for player, url in zip(players, urls, strict=True)]
        return cls(code, players, wires)

    def start(self, fleets=(SHIPS, SHIPS)):
        for wire, ships in zip(self.wires, fleets, strict=True):
            if ships:  # Placing again might come after the start.
                wire.send("place", ships=ships)
        self.wires[0].until(can_start=True)
        self.wires[0].send("start")
        for wire in self.wires:
            wire.until(status="playing")
        return self

    @property
    def state(self):
        return max((wire.state for wire in self.wires), key=lambda state: state["version"])

    def next_cell(self, hit):
        sea = self.state["seats"][1 - self.state["turn"]]["sea"]
        return str(next(c for c in (HITS if hit else MISSES) if sea[c.row][c.column] == "."))

    def fire(self, hit=False, seconds=20):
        """One shot by whoever's turn it is, until both players have seen it."""
        turn, cell = self.state["turn"], self.next_cell(hit)
        self.wires[turn].send("fire", cell=cell)
        for wire in self.wires:
            wire.until(last_shot={"by": turn, "cell": cell}, seconds=seconds)

    def finish(self, winner=0):
        while self.state["status"] != "over":
            self.fire(hit=self.state["turn"] == winner)
        return self.state
