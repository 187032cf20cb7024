"""Find the best shot: setting an exercise, and taking its one answer."""

import secrets
from datetime import datetime

from django.db import transaction

from accounts.models import User
from battleship import training
from battleship.computer.exercises import from_a_computers_game
from battleship.models import Exercise
from battleship.refusals import TooManyExercises
from battleship.rules.grid import Cell
from battleship.rules.refusals import AlreadyFiredThere, BadCell
from battleship.training import Position
from core import workers
from core.limits import Quota

QUOTA = Quota("exercises", limit=60, seconds=60, refusal=TooManyExercises)


def set_next(*, user_id: int, at: datetime) -> Exercise:
    """One that is unanswered comes back, so that a hard one cannot be skipped to save a run."""
    waiting = Exercise.objects.filter(user=user_id, counts=True, answer="")
    if exercise := waiting.first():
        return exercise
    QUOTA.spend(user_id)
    position = training.next_mistake_of(user_id) or Position(
        *workers.quick.wait_for(from_a_computers_game, secrets.randbits(63))
    )
    with transaction.atomic():
        User.objects.locked(user_id)
        return waiting.first() or _create(user_id, position, at, counts=True)


def set_from_replay(*, user_id: int, position: Position, at: datetime) -> Exercise:
    """The replay has shown the answer, so it does not count for the run."""
    QUOTA.spend(user_id)
    return _create(user_id, position, at, counts=False)


@transaction.atomic
def answer(*, code: str, user_id: int, cell: Cell) -> Exercise:
    """The first answer stands."""
    User.objects.locked(user_id)
    exercise = training.read_own(code, user_id)
    if exercise.answer:
        return exercise
    if cell not in exercise.cells:
        raise BadCell
    if exercise.sea[cell.row][cell.column] != ".":
        raise AlreadyFiredThere(cell=str(cell))
    exercise.answer = str(cell)
    if exercise.counts:
        is_right = cell in training.best_cells(exercise)
        exercise.run = training.runs_of(user_id).current + 1 if is_right else 0
    exercise.save(update_fields=["answer", "run"])
    return exercise


def erase_all(*, user_id: int) -> None:
    Exercise.objects.filter(user=user_id).delete()


def _create(user_id: int, position: Position, at: datetime, *, counts: bool) -> Exercise:
    return Exercise.objects.create(
        user_id=user_id, counts=counts, created_at=at, **position.as_columns()
    )
