"""The one way in which a game changes, and the one place where it ends."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Greatest

from sockets import presence
from sockets.clock import Moment
from sockets.frames import encode
from sockets.publishing import publish
from sockets.refusal import NotFound
from trencadis import columns, perspective
from trencadis.actions import statistics
from trencadis.models import CONTACT_LOST_MS, PLACE, LoggedCommand, Puzzle
from trencadis.refusals import GameTooLong, NotYourGame, OnAnotherDevice
from trencadis.rules import commands
from trencadis.rules.board import Move
from trencadis.rules.commands import Command, Word
from trencadis.rules.game import Game

MAX_COMMANDS = 5 * commands.MAX_MOVES

Decision = Callable[[Game], Command | None]


@dataclass(frozen=True, slots=True)
class Result:
    puzzle: Puzzle
    game: Game
    now: Moment

    @property
    def version(self) -> int:
        return self.puzzle.version

    @property
    def state(self) -> str:
        return encode(perspective.state_of(self.puzzle, self.game, self.now.play))

    @property
    def next_change_in(self) -> int | None:
        return self.game.next_change_in(self.now.play)


def group_of(code: str) -> str:
    return f"{PLACE}{code}"


def read(code: str) -> Puzzle:
    puzzle = Puzzle.objects.filter(code=code).first()
    if puzzle is None:
        raise NotFound
    return puzzle


def read_own(code: str, user_id: int | None) -> Puzzle:
    puzzle = read(code)
    if puzzle.user_id != user_id:
        raise NotYourGame
    return puzzle


def change(
    code: str,
    now: Moment,
    decide: Decision = lambda game: None,
    *,
    in_contact: bool = True,
    device: str | None = None,
) -> Result:
    """Apply what time has done, then the command decided on. The first stands if it is refused.

    Time runs out only while the player is `in_contact`, or nobody would survive a tunnel.
    """
    while True:
        puzzle = read(code)
        game = columns.game_from(puzzle)
        at = _heard_until(puzzle, game, now)
        if due := _due(puzzle, game, at, now, in_contact):
            _save(puzzle, commands.apply(game, *due), *due, now)
            continue
        command = decide(game)
        if command is None:
            return Result(puzzle, game, now)
        after, holder = commands.apply(game, command, at), _holder_after(puzzle, command, device)
        if after == game and holder == puzzle.device:
            return Result(puzzle, game, now)
        if puzzle.version > MAX_COMMANDS and command not in (Word.PAUSE, Word.ABANDON):
            raise GameTooLong(limit=MAX_COMMANDS)
        puzzle.device = holder
        if _save(puzzle, after, command, at, now):
            return Result(puzzle, after, now)


def _holder_after(puzzle: Puzzle, command: Command, device: str | None) -> str:
    """One device plays at a time.

    Playing takes the game over, but a page that has named itself must resume first. So what it had
    queued while it was cut off is never played on a board that another has changed.
    """
    if device is None or device == puzzle.device or command is Word.ABANDON:
        return puzzle.device
    if device and command is not Word.RESUME:
        raise OnAnotherDevice
    return puzzle.device if command is Word.PAUSE else device


def _heard_until(puzzle: Puzzle, game: Game, now: Moment) -> int:
    """Now, unless the time would be up and a move that came before that may still be on its way."""
    if game.expires_at is None or game.expires_at > now.play:
        return max(now.play, puzzle.contact_ms)  # Two servers' clocks may differ by a little.
    heard = presence.heard_until(group_of(puzzle.code), puzzle.user_id, now)
    return max(heard, puzzle.contact_ms)


def _due(
    puzzle: Puzzle, game: Game, at: int, now: Moment, in_contact: bool
) -> tuple[Word, int] | None:
    lost_contact = (
        puzzle.needs_contact
        and now.play - puzzle.contact_ms > CONTACT_LOST_MS
        and not presence.is_visited(group_of(puzzle.code))
    )
    witnessed_until = at if in_contact and not lost_contact else puzzle.contact_ms
    if game.expires_at is not None and game.expires_at <= witnessed_until:
        return Word.WAIT, game.expires_at
    return (Word.PAUSE, puzzle.contact_ms) if lost_contact else None


@transaction.atomic
def _save(puzzle: Puzzle, game: Game, command: Command, at: int, now: Moment) -> bool:
    """False if somebody else has changed the game since it was read."""
    values = {**columns.of_game(game), "version": puzzle.version + 1, "device": puzzle.device}
    if isinstance(command, Move):
        followed, _, rest = puzzle.plan.partition(" ")
        values["plan"] = rest if followed == command.name else ""
    row = Puzzle.objects.filter(pk=puzzle.pk)
    if not row.filter(version=puzzle.version).update(
        **values, contact_ms=Greatest("contact_ms", Value(at))
    ):
        return False
    LoggedCommand.objects.create(puzzle=puzzle, text=commands.spell(command), at_ms=at)
    if game.is_over:
        ending = {"ended_at": now.wall, **statistics.count(puzzle, game, now.wall)}
        row.update(**ending)
        values |= ending
    for name, value in values.items():
        setattr(puzzle, name, value)
    result = Result(puzzle, game, now)
    publish(
        group_of(puzzle.code),
        "state",
        version=puzzle.version,
        state=result.state,
        next_change_in=result.next_change_in,
    )
    return True
