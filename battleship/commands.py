"""What a client can send to a match of Battleship, beside what it can send to any."""

from typing import Annotated

from pydantic import BaseModel, StrictBool, StrictStr

from battleship.actions import fleets
from battleship.rules.board import Kind
from battleship.rules.fleet import Ship
from battleship.rules.grid import Cell
from battleship.rules.notation import NAMED_CELLS
from core.clock import Moment
from matches.actions.change import Result
from matches.commands import MoveCommand
from sockets.commands import AnyCase, Caller, GameCommand, Sender


class Berth(BaseModel):
    ship: Annotated[Kind, AnyCase]
    at: StrictStr
    vertical: StrictBool


class Place(GameCommand[Result]):
    """The whole fleet, each ship by its top or left cell, or none in order to rearrange."""

    name = "place"
    audience = Sender.PLAYER
    ships: list[Berth]

    def run(self, caller: Caller, now: Moment) -> Result:
        ships = [Ship(each.ship, Cell.parse(each.at), each.vertical) for each in self.ships]
        return fleets.place(code=caller.code, user_id=caller.user_id, ships=ships, now=now)


class Fire(MoveCommand):
    """With the `version` that it was aimed on, it is refused if a shot or a turn has passed."""

    name = "fire"
    audience = Sender.PLAYER
    cell: StrictStr

    def move(self) -> Cell:
        return NAMED_CELLS.get(self.cell) or Cell.parse(self.cell)


COMMANDS = (Place, Fire)
