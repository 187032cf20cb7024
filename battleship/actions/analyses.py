"""Keeping a finished match's analysis, which takes a worker seconds to compute."""

from battleship.models import StoredAnalysis
from matches.rules.state import View


def store(*, match_id: int, seats: list[View]) -> None:
    row = StoredAnalysis(match_id=match_id, seats=seats)
    StoredAnalysis.objects.bulk_create([row], ignore_conflicts=True)
