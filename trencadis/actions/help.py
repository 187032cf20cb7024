"""Par, hints, the coach and "Show me". The solver runs elsewhere, outside any transaction."""

from typing import Any

from django.db import transaction
from django.db.models import Q

from core.clock import Moment
from core.limits import Quota
from trencadis import columns
from trencadis.access import read_own
from trencadis.actions import play, statistics
from trencadis.actions.change import Result, change
from trencadis.method import order
from trencadis.method.tricks import Step
from trencadis.models import STORE, Daily, Puzzle
from trencadis.refusals import SolutionAfterEvent, SolutionTomorrow, StillPlaying, TooManyHints
from trencadis.rules import commands, tiles
from trencadis.rules.commands import Word
from trencadis.rules.game import Game
from trencadis.rules.shuffle import Solution
from trencadis.standings import today

PLAN_QUOTA = Quota("plans", limit=60, seconds=60, refusal=TooManyHints)


def ask_for_hint(*, code: str, now: Moment) -> Result:
    """Check that a hint is allowed. If the game then has no `plan`, the caller must find one."""
    result = play.sync(code=code, now=now)
    commands.apply(result.game, Word.HINT, now.play)
    if not result.puzzle.plan:
        PLAN_QUOTA.spend(result.puzzle.user_id)
    return result


@transaction.atomic
def take_hint(
    *, code: str, asked_at: Game, plan: Solution, now: Moment, device: str
) -> Result | None:
    """None if the board has moved since the hint was asked for, so that the plan is useless."""
    if not STORE.amend(code, only_if=Q(moves=asked_at.moves), plan=columns.of_moves(plan)):
        return None
    result = change(code, now, lambda game: Word.HINT, device=device)
    statistics.note_help(result.puzzle, now.wall)
    return result


@transaction.atomic
def take_coaching(*, code: str, now: Moment, device: str) -> tuple[Result, Step]:
    """The method's next step, or what is left of one that is under way. It counts as a hint."""
    result = change(code, now, lambda game: Word.HINT, device=device)
    statistics.note_help(result.puzzle, now.wall)
    board = tiles.with_wildcards(result.game.colours, result.game.marks)
    began_at = result.puzzle.coached_from
    if began_at and (rest := order.rest_of_step(began_at, board)):
        return result, rest
    STORE.amend(code, coached_from=board)
    step = order.next_step(board)
    assert step is not None, "The rules refuse a hint on a solved board."
    return result, step


def learn_par(*, puzzle: Puzzle, found: Solution) -> None:
    """Keep the shorter of the solver's solution and the shuffle's way back."""
    best = min(found, columns.moves_from(puzzle.solution) or found, key=len)
    known: dict[str, Any] = {"solution": columns.of_moves(best), "par": len(best)}
    STORE.amend(puzzle.code, only_if=Q(par=None), **known)
    if puzzle.day:
        Daily.objects.filter(day=puzzle.day, par=None).update(**known)


def ask_to_be_shown(*, code: str, user_id: int, now: Moment) -> Puzzle:
    puzzle = read_own(code, user_id)
    if puzzle.status == "playing" or puzzle.mode == "free":
        raise StillPlaying
    if puzzle.sealed:
        raise SolutionAfterEvent
    if puzzle.day and puzzle.day >= today(now.wall):
        raise SolutionTomorrow
    statistics.note_help(puzzle, now.wall)
    return puzzle
