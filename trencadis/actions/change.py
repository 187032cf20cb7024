"""The one way in which a game changes, and the one place where it ends."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

from django.db import transaction

from core import clock
from core.clock import Moment
from core.refusal import NotFound
from core.rewriting import Edit
from sockets import presence
from sockets.frames import encode_state
from sockets.publishing import publish
from trencadis import columns, perspective
from trencadis.actions import statistics
from trencadis.models import CONTACT_LOST_MS, STORE, LoggedCommand, Puzzle, with_code
from trencadis.refusals import GameTooLong, OnAnotherDevice
from trencadis.rules import commands
from trencadis.rules.board import Move
from trencadis.rules.commands import Command, Word
from trencadis.rules.game import Game

MAX_COMMANDS = 5 * commands.MAX_MOVES

_AS_READ = ("id", "version", "plan", "par", "contact_ms")
"""The last three change with no new version."""

Decision = Callable[[Game], Command | None]


@dataclass(frozen=True)
class Result:
    puzzle: Puzzle
    game: Game
    now: Moment

    @property
    def version(self) -> int:
        return self.puzzle.version

    @cached_property
    def state(self) -> str:
        return encode_state(perspective.state_of(self.puzzle, self.game, self.now.play))

    @property
    def next_change_in(self) -> int | None:
        return self.game.next_change_in(self.now.play)


@dataclass(frozen=True, slots=True)
class Draft:
    """A command, and the game that it leads to from the row as it was read."""

    puzzle: Puzzle
    game: Game
    command: Command
    at: int
    now: Moment
    device: str

    @property
    def edit(self) -> Edit:
        puzzle, plan = self.puzzle, self.puzzle.plan
        if isinstance(self.command, Move):
            followed, _, rest = plan.partition(" ")
            plan = rest if followed == self.command.name else ""
        values = {
            **columns.of_game(self.game),
            "version": puzzle.version + 1,
            "device": self.device,
            "plan": plan,
            "contact_ms": max(puzzle.contact_ms, self.at),
        }
        return Edit({name: getattr(puzzle, name) for name in _AS_READ}, values)


def read(code: str) -> Puzzle:
    puzzle = with_code(code).first()
    if puzzle is None:
        raise NotFound
    return puzzle


def change(
    code: str, now: Moment, decide: Decision, *, device: str | None, in_contact: bool = True
) -> Result:
    """Apply what time has done, then the command decided on. The first stands if it is refused.

    A command with no `device` is the server's own, and leaves the game with whichever has it.
    Time runs out only while the player is `in_contact`, or nobody would survive a tunnel.
    """
    while True:
        puzzle = read(code)
        game = columns.game_from(puzzle)
        at = _heard_until(puzzle, game, now)
        if due := _due(puzzle, game, at, now, in_contact):
            _save([Draft(puzzle, commands.apply(game, *due), *due, now, puzzle.device)])
            continue
        draft = _drafted(puzzle, game, decide(game), at, now, device)
        if draft is None:
            return Result(puzzle, game, now)
        if saved := _save([draft])[0]:
            return saved


def foresee(last: Result, now: Moment, decide: Decision, device: str | None) -> Draft | None:
    """What `change` would save if the game still stood so, unless time or an ending has a part."""
    puzzle, game = last.puzzle, last.game
    at = max(now.play, puzzle.contact_ms)
    is_up = game.expires_at is not None and game.expires_at <= at
    if is_up or (puzzle.needs_contact and at - puzzle.contact_ms > CONTACT_LOST_MS):
        return None
    draft = _drafted(puzzle, game, decide(game), at, now, device)
    return draft if draft and not draft.game.is_over else None


def save_all(drafts: Sequence[Draft]) -> list[Result | None]:
    """Save drafts together. None for one whose game is locked or has moved on, or that waited."""
    recent = [draft for draft in drafts if clock.is_recent(draft.now)]
    saved = dict(zip(map(id, recent), _save(recent, skip_locked=True), strict=True))
    return [saved.get(id(draft)) for draft in drafts]


def _drafted(
    puzzle: Puzzle, game: Game, command: Command | None, at: int, now: Moment, device: str | None
) -> Draft | None:
    """None if nothing changes."""
    if command is None:
        return None
    after, holder = commands.apply(game, command, at), _holder_after(puzzle, command, device)
    if after == game and holder == puzzle.device:
        return None
    if puzzle.version > MAX_COMMANDS and command not in (Word.PAUSE, Word.ABANDON):
        raise GameTooLong(limit=MAX_COMMANDS)
    return Draft(puzzle, after, command, at, now, holder)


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
    heard = presence.heard_until(STORE.group_of(puzzle.code), puzzle.user_id, now)
    return max(heard, puzzle.contact_ms)


def _due(
    puzzle: Puzzle, game: Game, at: int, now: Moment, in_contact: bool
) -> tuple[Word, int] | None:
    lost_contact = (
        puzzle.needs_contact
        and now.play - puzzle.contact_ms > CONTACT_LOST_MS
        and not presence.is_visited(STORE.group_of(puzzle.code))
    )
    witnessed_until = at if in_contact and not lost_contact else puzzle.contact_ms
    if game.expires_at is not None and game.expires_at <= witnessed_until:
        return Word.WAIT, game.expires_at
    return (Word.PAUSE, puzzle.contact_ms) if lost_contact else None


@transaction.atomic
def _save(drafts: Sequence[Draft], *, skip_locked: bool = False) -> list[Result | None]:
    """None for a game that somebody else has changed since it was read."""
    edits = [draft.edit for draft in drafts]
    written = STORE.save(edits, skip_locked=skip_locked)
    LoggedCommand.objects.bulk_create(
        LoggedCommand(puzzle_id=draft.puzzle.pk, text=commands.spell(draft.command), at_ms=draft.at)
        for draft in compress(drafts, written)
    )
    return [
        _announce(draft, edit) if is_written else None
        for draft, edit, is_written in zip(drafts, edits, written, strict=True)
    ]


def _announce(draft: Draft, edit: Edit) -> Result:
    """And count an ending. The row as it was read is left alone, as a server may remember it."""
    puzzle, game, now = copy(draft.puzzle), draft.game, draft.now
    vars(puzzle).update(edit.to)
    if game.is_over:
        ending: dict[str, Any] = {
            "ended_at": now.wall,
            **statistics.count(draft.puzzle, game, now.wall),
        }
        STORE.amend(puzzle.code, **ending)
        vars(puzzle).update(ending)
    return announce(Result(puzzle, game, now))


def announce(result: Result) -> Result:
    publish(
        STORE.group_of(result.puzzle.code),
        "state",
        owner=result.puzzle.user_id,
        version=result.version,
        state=result.state,
        next_change_in=result.next_change_in,
    )
    return result
