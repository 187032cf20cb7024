"""What a client can send to any match."""

from pydantic import StrictBool, StrictInt

from core.clock import Moment
from matches.actions import play, seats
from matches.actions.change import Result
from matches.actions.drafts import Draft
from matches.table import Table
from sockets.commands import Caller, Frequent, GameCommand, Sender


class Sync(GameCommand[Result]):
    """Apply a deadline that is due, and return the state."""

    name = "sync"
    audience = Sender.WATCHER

    def run(self, caller: Caller, now: Moment) -> Result:
        return play.sync(code=caller.code, now=now)


class Start(GameCommand[Result]):
    """The host's, once both players are ready."""

    name = "start"
    audience = Sender.PLAYER

    def run(self, caller: Caller, now: Moment) -> Result:
        return play.start(code=caller.code, user_id=caller.user_id, now=now)


class MoveCommand(Frequent[Result]):
    """A game's move. It is refused if a move or a turn has passed since its `version`."""

    version: StrictInt | None = None

    def move(self) -> object:
        """The game's own value for it."""
        raise NotImplementedError

    def run(self, caller: Caller, now: Moment) -> Result:
        code, user_id, what = caller.code, caller.user_id, self.move()
        return play.move(code=code, user_id=user_id, what=what, chosen_on=self.version, now=now)

    def draft(self, caller: Caller, last: Table, now: Moment) -> Draft | None:
        return play.draft_move(
            last=last, user_id=caller.user_id, what=self.move(), chosen_on=self.version, now=now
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


COMMANDS = (Sync, Start, Withdraw, Claim, Rematch, FreeSeat)
