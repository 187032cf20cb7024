"""What a client can send to a match."""

from typing import Annotated

from pydantic import BaseModel, StrictBool, StrictInt, StrictStr

from battleship.actions import play, seats
from battleship.actions.change import Result
from battleship.actions.drafts import Draft
from battleship.rules.board import Kind
from battleship.rules.fleet import Ship
from battleship.rules.grid import Cell
from battleship.table import Table
from core.clock import Moment
from sockets.commands import AnyCase, Caller, Frequent, GameCommand, Sender


class Sync(GameCommand[Result]):
    """Apply a deadline that is due, and return the state."""

    name = "sync"
    audience = Sender.WATCHER

    def run(self, caller: Caller, now: Moment) -> Result:
        return play.sync(code=caller.code, now=now)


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
        return play.place(code=caller.code, user_id=caller.user_id, ships=ships, now=now)


class Start(GameCommand[Result]):
    """The host's, once both fleets are placed."""

    name = "start"
    audience = Sender.PLAYER

    def run(self, caller: Caller, now: Moment) -> Result:
        return play.start(code=caller.code, user_id=caller.user_id, now=now)


class Fire(Frequent[Result]):
    """With the `version` that it was aimed on, it is refused if a shot or a turn has passed."""

    name = "fire"
    audience = Sender.PLAYER
    cell: StrictStr
    version: StrictInt | None = None

    def run(self, caller: Caller, now: Moment) -> Result:
        cell = Cell.parse(self.cell)
        return play.fire(
            code=caller.code, user_id=caller.user_id, cell=cell, aimed_on=self.version, now=now
        )

    def draft(self, caller: Caller, last: Table, now: Moment) -> Draft | None:
        cell = Cell.parse(self.cell)
        return play.draft_shot(
            last=last, user_id=caller.user_id, cell=cell, aimed_on=self.version, now=now
        )


class Withdraw(GameCommand[Result]):
    """Give up, or before the start leave. It is refused if `started` is given and is not so."""

    name = "withdraw"
    audience = Sender.PLAYER
    started: StrictBool | None = None

    def run(self, caller: Caller, now: Moment) -> Result:
        return play.withdraw(
            code=caller.code, user_id=caller.user_id, saw_started=self.started, now=now
        )


class Claim(GameCommand[Result]):
    """Take the win from an opponent who has left."""

    name = "claim"
    audience = Sender.PLAYER

    def run(self, caller: Caller, now: Moment) -> Result:
        return play.claim(code=caller.code, user_id=caller.user_id, now=now)


class Rematch(GameCommand[Result]):
    """Offer one, or accept the one on offer."""

    name = "rematch"
    audience = Sender.PLAYER

    def run(self, caller: Caller, now: Moment) -> Result:
        return seats.rematch(code=caller.code, user_id=caller.user_id, now=now)


class FreeSeat(GameCommand[Result]):
    """The host's, when the guest is away or does not place."""

    name = "free_seat"
    audience = Sender.PLAYER

    def run(self, caller: Caller, now: Moment) -> Result:
        return play.free_seat(code=caller.code, user_id=caller.user_id, now=now)


COMMANDS = (Sync, Place, Start, Fire, Withdraw, Claim, Rematch, FreeSeat)
