"""A game is its own player's alone."""

from core.refusal import NotFound
from trencadis.models import Puzzle


def read_own(code: str, user_id: int | None) -> Puzzle:
    if puzzle := Puzzle.objects.filter(code=code, user=user_id or 0).first():
        return puzzle
    raise NotFound
