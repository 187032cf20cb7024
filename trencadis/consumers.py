"""The game socket."""

import time
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import ClassVar, Self

from django.http import HttpRequest

from accounts.consumers import AccountSocket
from sockets import background, clock, workers
from sockets.database import for_chores, for_players
from sockets.frames import Frame
from sockets.publishing import Nudge
from sockets.refusal import NotFound, TryAgain
from trencadis import columns
from trencadis.actions import help, play
from trencadis.actions.change import Result, group_of, read_own
from trencadis.models import Puzzle
from trencadis.rules.board import Move
from trencadis.rules.commands import Word
from trencadis.rules.setup import Mode
from trencadis.solver import solve, solve_quickly

GAINS = {"moves": Word.GAIN_MOVES, "time": Word.GAIN_TIME}
SILENCE_SECONDS = 4
"""A client that pings, as the page does, is out of contact when it has not for this long."""


class GameSocket(AccountSocket):
    commands = ("sync", "shift", "exchange", "hint", "pause", "resume", "abandon")
    _open_by_game: ClassVar[Counter[str]] = Counter()

    async def admit(self, request: HttpRequest) -> None:
        await super().admit(request)
        self.code: str = self.scope["url_route"]["kwargs"]["code"]
        self.version = 0
        self.pinged_at: float | None = None
        await for_players(read_own, self.code, self.player_id)

    @property
    def in_contact(self) -> bool:
        return self.pinged_at is None or time.monotonic() - self.pinged_at < SILENCE_SECONDS

    async def greet(self) -> None:
        self._open_by_game[self.code] += 1
        await super().greet()
        await self.join(group_of(self.code))
        result = await self._act(play.show)
        if result.puzzle.par is None and result.game.setup.mode is not Mode.FREE:
            background.spawn(self._find_par(result))

    async def part(self) -> None:
        await super().part()
        self._open_by_game[self.code] -= 1
        if not self._open_by_game[self.code]:
            del self._open_by_game[self.code]
            if self.in_contact:  # Otherwise the game pauses from its last contact.
                with suppress(NotFound):
                    await for_players(lambda: play.step_away(code=self.code, now=clock.now()))

    async def on_ping(self, frame: Frame) -> None:
        self.pinged_at = time.monotonic()
        await super().on_ping(frame)

    async def on_sync(self, frame: Frame) -> None:
        await self._act(play.sync)

    async def on_shift(self, frame: Frame) -> None:
        move = Move.parse(frame.required("move", str))
        await self._act(play.shift, move=move, n=frame.required("n", int))

    async def on_exchange(self, frame: Frame) -> None:
        gain = frame.choice("gain", GAINS)
        await self._act(play.exchange, gain=gain, saw_left=frame.optional("exchanges_left", int))

    async def on_pause(self, frame: Frame) -> None:
        await self._act(play.pause)

    async def on_resume(self, frame: Frame) -> None:
        await self._act(play.resume)

    async def on_abandon(self, frame: Frame) -> None:
        await self._act(play.abandon)

    async def on_hint(self, frame: Frame) -> None:
        asked = await for_players(lambda: help.ask_for_hint(code=self.code, now=clock.now()))
        plan = columns.moves_from(asked.puzzle.plan) or await workers.quick(
            solve_quickly, asked.game.colours
        )
        result = await for_players(
            lambda: help.take_hint(code=self.code, asked_at=asked.game, plan=plan, now=clock.now())
        )
        if result is None:
            raise TryAgain
        await self._show(result.puzzle.version, result.state, result.next_change_in)
        await self.tell({"type": "hint", "move": plan[0].name})

    async def hear(self, nudge: Nudge) -> None:
        if nudge["type"] == "state":
            await self._show(nudge["version"], nudge["state"], nudge["next_change_in"])
        else:
            await super().hear(nudge)

    @classmethod
    async def beat(cls, sockets: Sequence[Self]) -> None:
        await super().beat(sockets)
        versions = await for_chores(
            _take_stock,
            {socket.code for socket in sockets},
            {socket.code for socket in sockets if socket.in_contact},
        )
        for socket in sockets:
            if socket.code not in versions:
                await socket.dismiss(NotFound())
            elif (version := versions[socket.code]) is None or version > socket.version:
                await background.logged(socket._look_again())

    async def _find_par(self, result: Result) -> None:
        with suppress(TryAgain, NotFound):  # The next connection asks again.
            found = await workers.slow(solve, result.game.setup.colours)
            await for_chores(help.learn_par, puzzle=result.puzzle, found=found)
            await self._look_again()

    async def _look_again(self) -> None:
        await self._act(play.sync, in_contact=self.in_contact)

    async def _act(self, action: Callable[..., Result], **arguments: object) -> Result:
        """Run an action. If it changed nothing, the answer is the current state once more."""
        seen = self.version
        result = await for_players(lambda: action(code=self.code, now=clock.now(), **arguments))
        version = result.puzzle.version
        await self._show(version, result.state, result.next_change_in, again=version == seen)
        return result

    async def _show(
        self, version: int, state: str, next_change_in: int | None, *, again: bool = False
    ) -> None:
        if version < self.version + (not again):
            return
        self.version = version
        await self.tell(state)
        # At zero the time is up but nobody was there to see it: the heartbeat takes over.
        self.set_alarm(next_change_in + 5 if next_change_in else None, self._look_again)


def _take_stock(codes: Collection[str], in_contact: Collection[str]) -> dict[str, int | None]:
    """Each game's version, or None if a deadline is due."""
    now = clock.now()
    play.keep_in_contact(codes=in_contact, now=now)
    games = Puzzle.objects.filter(code__in=codes)
    due = dict.fromkeys(games.due(now.play).values_list("code", flat=True))
    return {**dict(games.values_list("code", "version")), **due}
