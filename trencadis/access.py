"""A game is its own player's alone. Their group's leaders see its replay."""

from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.access import overseen_by, oversees
from core.refusal import NotFound
from trencadis import refusals
from trencadis.models import Puzzle, with_code
from trencadis.standings import today


def read_own(code: str, user_id: int | None) -> Puzzle:
    if (puzzle := with_code(code).first()) and puzzle.user_id == user_id:
        return puzzle
    raise NotFound


def replayable(code: str, user_id: int | None, at: datetime) -> Puzzle:
    """Another's board would give today's puzzle away, or a race's."""
    puzzle = Puzzle.objects.filter(code=code).select_related("user").first()
    if puzzle is None:
        raise NotFound
    if not (puzzle.user_id == user_id or oversees(user_id, puzzle.user_id, puzzle.created_at)):
        raise NotFound
    if puzzle.status == "playing":
        raise refusals.StillPlaying
    if puzzle.sealed:
        raise refusals.SolutionAfterEvent
    if puzzle.day and puzzle.day >= today(at):
        raise refusals.SolutionTomorrow
    return puzzle


def replayable_by(user_id: int | None) -> QuerySet[Puzzle]:
    """The twin of `replayable`, for games that are no day's puzzle."""
    led = overseen_by(user_id, OuterRef("created_at")).filter(user=OuterRef("user"))
    own = Q(user=user_id or 0) | Q(Exists(led))
    return Puzzle.objects.filter(own, sealed=False, day=None).exclude(status="playing")
