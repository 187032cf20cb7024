"""What every game's socket does: visit, obey its command table, and show each newer state."""

import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from sockets import background, clock, hearing
from sockets.clock import Moment
from sockets.commands import Caller, Command, CommandTable
from sockets.consumer import Socket
from sockets.database import Lane, for_chores, for_players
from sockets.feeds import VisitingFeed
from sockets.frames import Frame
from sockets.refusal import NotFound


class Versioned(Protocol):
    @property
    def version(self) -> int: ...


R = TypeVar("R", bound=Versioned)


class GameFeed(VisitingFeed, Generic[R]):
    """`R` is what the game's actions return. Its group is also the name of its place."""

    commands: ClassVar[CommandTable[Any]]
    places: ClassVar[str]
    """How the names of its places begin."""

    def __init__(self, socket: Socket, group: str, code: str, user_id: int | None) -> None:
        super().__init__(socket, group, place=group, user_id=user_id)
        self.caller = Caller(code, user_id, socket.device)
        self.version = 0

    def sync(self, now: Moment) -> R:
        """Apply what is due, on a thread."""
        raise NotImplementedError

    async def show_result(self, result: R, *, again: bool = False) -> None:
        raise NotImplementedError

    @classmethod
    def versions(cls, codes: Collection[str], now: Moment) -> Mapping[str, int | None]:
        """Each game's version, or None if a deadline is due. It runs on a thread."""
        raise NotImplementedError

    @classmethod
    def settle_visits(cls, now: Moment) -> None:
        """Call `presence.settle` for this game, on a thread."""
        raise NotImplementedError

    def run(self, command: Command[R], now: Moment) -> R:
        """On a thread."""
        return command.run(self.caller, now)

    async def obey(self, frame: Frame, within: Callable[[Callable[[], R]], R] = operator.call) -> R:
        """`within` is given the command's work, to do it in a transaction of its own."""
        command = self.commands.read(frame.required("type", str), frame.fields)
        with hearing.dealing_with((self.visitor.place, self.visitor.user_id)):
            return await self.act(lambda now: within(lambda: self.run(command, now)))

    async def act(
        self, action: Callable[[Moment], R], *, answer: bool = True, lane: Lane = for_players
    ) -> R:
        """Run an action. If it changed nothing, an `answer` is the current state once more."""
        seen = self.version
        result = await lane(lambda: action(clock.now()))
        await self.show_result(result, again=answer and result.version == seen)
        return result

    def takes(self, version: int, *, again: bool = False) -> bool:
        """Whether a state of this version is to be sent, in which case it is now the latest."""
        if version > self.version or (again and version == self.version):
            self.version = version
            return True
        return False

    @classmethod
    async def catch_up(cls, feeds: Sequence[Self]) -> None:
        codes = {feed.caller.code for feed in feeds}
        versions = await for_chores(lambda: cls.versions(codes, clock.now()))
        for feed in feeds:
            if feed.caller.code not in versions:
                await feed.socket.dismiss(NotFound())
            elif (version := versions[feed.caller.code]) is None or version > feed.version:
                await background.logged(feed.act(feed.sync, answer=False, lane=for_chores))


class PlayingSocket(Socket):
    """A socket whose commands go to its `game`, but for those that it has a method for."""

    game: GameFeed[Any]

    async def obey(self, frame: Frame) -> None:
        await self.game.obey(frame)
