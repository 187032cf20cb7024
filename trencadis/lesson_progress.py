"""How far a player has come in the lessons. It is read from the exercises that they have won."""

from dataclasses import dataclass

from trencadis import columns
from trencadis.method import lessons, order
from trencadis.method.lessons import GUIDED, LESSONS, Lesson
from trencadis.models import Puzzle
from trencadis.rules import tiles
from trencadis.rules.setup import Mode


@dataclass(frozen=True)
class LessonProgress:
    passed: list[tuple[int | None, int | None]]
    """Lessons and exercises, in the order played. Only the guided one is passed with help."""

    @classmethod
    def of(cls, user_id: int | None) -> "LessonProgress":
        won = Puzzle.objects.filter(user=user_id or 0, mode=Mode.LESSON, status="won")
        passed = won.filter(exercise=GUIDED) | won.filter(state__hinted=False)
        return cls(list(passed.order_by("pk").values_list("lesson", "exercise")))

    @property
    def learned(self) -> list[int]:
        return [each.number for each in LESSONS if (each.number, len(each.lengths)) in self.passed]

    @property
    def next_lesson(self) -> Lesson | None:
        return next((each for each in LESSONS if each.number not in self.learned), None)

    def next_exercise(self, lesson: Lesson) -> int:
        """A lesson that has been finished begins again."""
        last = dict(self.passed).get(lesson.number) or 0
        return last % len(lesson.lengths) + 1

    def lesson_for(self, puzzle: Puzzle, now: int) -> Lesson:
        """The one that teaches the next step, unless naming it would be a hint or tell a secret."""
        game = columns.game_from(puzzle)
        step = order.next_step(tiles.with_wildcards(game.colours, game.marks))
        if step is None or game.has_hidden_tiles(now) or not game.can_pause:
            return self.next_lesson or LESSONS[-1]
        return lessons.fitting(step)
