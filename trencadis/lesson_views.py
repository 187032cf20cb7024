from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.access import player_of
from accounts.guests import player_or_new_guest
from accounts.return_to import post_only
from core import clock
from trencadis import columns
from trencadis.access import read_own
from trencadis.actions import games
from trencadis.lesson_progress import LessonProgress
from trencadis.lesson_words import LESSON_WORDS
from trencadis.method.lessons import GUIDED, LESSONS
from trencadis.models import Puzzle
from trencadis.rules.setup import Mode


@require_safe
def lessons(request: HttpRequest) -> HttpResponse:
    lesson_progress = LessonProgress.of(request.user.pk)
    rows = [
        (
            each.number,
            LESSON_WORDS[each.number],
            lesson_progress.next_exercise(each),
            len(each.lengths),
        )
        for each in LESSONS
    ]
    context = {"lessons": rows, "lesson_progress": lesson_progress}
    return render(request, "trencadis/lessons.html", context)


@post_only
def lesson(request: HttpRequest, number: int) -> HttpResponse:
    user_id = player_or_new_guest(request).pk
    return redirect(games.start_lesson(user_id=user_id, number=number, now=clock.now()))


@post_only
def fitting_lesson(request: HttpRequest, code: str) -> HttpResponse:
    user_id, now = player_of(request).pk, clock.now()
    fitting = LessonProgress.of(user_id).lesson_for(read_own(code, user_id), now.play)
    return redirect(games.start_lesson(user_id=user_id, number=fitting.number, now=now))


def context_of(puzzle: Puzzle) -> dict[str, object]:
    """What the page of an exercise needs besides a game's."""
    assert puzzle.lesson is not None
    exercises, game = len(LESSONS[puzzle.lesson - 1].lengths), columns.game_from(puzzle)
    others = puzzle.user.puzzles.open().exclude(mode__in=[Mode.LESSON, Mode.FREE, Mode.RACE])
    return {
        "lesson": puzzle.lesson,
        "words": LESSON_WORDS[puzzle.lesson],
        "exercise": puzzle.exercise,
        "exercises": exercises,
        "is_guided": puzzle.exercise == GUIDED,
        "is_unread": puzzle.exercise == GUIDED and not game.shown and not game.is_over,
        "arms_only": game.setup.arms_only,
        "next_lesson": puzzle.lesson + 1 if puzzle.lesson < len(LESSONS) else None,
        "left_open": others.order_by("-pk").first(),
    }
