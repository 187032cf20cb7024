"""Starting and closing a player's games. Each locks the player's row, so tabs take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date
from random import Random, SystemRandom

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from core import workers
from core.chains import short_transaction
from core.clock import Moment
from core.limits import Quota
from groups.progress import keys_set_for
from trencadis import calendar, columns, refusals
from trencadis.access import read_own
from trencadis.actions import play, statistics
from trencadis.lesson_progress import LessonProgress
from trencadis.levels.openings import levels
from trencadis.method.lessons import LESSONS
from trencadis.method.limits import fair_random_setup
from trencadis.models import Daily, Progress, Puzzle
from trencadis.rules import tiles
from trencadis.rules.game import Game
from trencadis.rules.level import LEVEL_COUNT, last_open_level
from trencadis.rules.setup import Choice, Mode, Setup
from trencadis.rules.shuffle import DAILY_SHUFFLES, disguise, shuffle
from trencadis.standings import Campaign, today

QUOTA = Quota("games", limit=60, seconds=60, refusal=refusals.TooManyGames)
KEPT_BY_A_RESTART = ("level", "day", "choice", "lesson", "exercise", "solution", "par")

_random = SystemRandom()


def start_free_play(*, user_id: int, now: Moment) -> Puzzle:
    with _holding(user_id):
        return _start(user_id, Setup(Mode.FREE), now)


def hand_over(*, code: str, user_id: int, now: Moment) -> Puzzle:
    game = columns.game_from(read_own(code, user_id))
    if game.setup.mode is not Mode.FREE:
        raise refusals.NotFreePlay
    return start_from_link(letters=game.colours, user_id=user_id, now=now)


def start_from_link(*, letters: str, user_id: int, now: Moment) -> Puzzle:
    setup = Setup(Mode.HANDOVER, tiles.puzzle_from(letters))
    with _holding(user_id):
        return _start(user_id, setup, now)


def start_random(*, user_id: int, choice: Choice, now: Moment, random: Random = _random) -> Puzzle:
    setup, way_back = fair_random_setup(choice, random)
    with _holding(user_id):
        return _start(
            user_id, setup, now, choice=asdict(choice), solution=columns.of_moves(way_back)
        )


def start_level(*, user_id: int, number: int, now: Moment, random: Random = _random) -> Puzzle:
    if number not in levels():
        raise refusals.NoSuchLevel(last=LEVEL_COUNT)
    setup, solution = levels()[number].attempt(random)
    moves = columns.of_moves(solution)
    with _holding(user_id):
        _check_open(user_id, number)
        return _start(
            user_id, setup, now, level=number, solution=moves, plan=moves, par=len(solution)
        )


def _check_open(user_id: int, level: int) -> None:
    won = Progress.objects.filter(user=user_id, won__gt=0).values_list("level", flat=True)
    last = last_open_level(set(won))
    if level > last and f"level:{level}" not in keys_set_for(user_id):
        raise refusals.LevelLocked(level=level, last=last)


def next_level(*, user_id: int, now: Moment) -> Puzzle:
    """The level that is in progress, or else the first that is still to be won."""
    in_progress = Puzzle.objects.open().filter(user=user_id, mode=Mode.LEVEL).first()
    number = Campaign.of(user_id).next_to_win or LEVEL_COUNT
    return in_progress or start_level(user_id=user_id, number=number, now=now)


def start_daily(*, user_id: int, now: Moment) -> Puzzle:
    """Today's open attempt, if there is one: a second click must not cost the ranked one."""
    day = today(now.wall)
    daily = _daily(day)
    with _holding(user_id):
        attempts = Puzzle.objects.filter(user=user_id, mode=Mode.DAILY, day=day)
        return attempts.open().first() or _start(
            user_id,
            Setup(Mode.DAILY, daily.opening),
            now,
            day=day,
            ranked=not attempts.exists(),
            solution=daily.solution,
            par=daily.par,
        )


def start_past_daily(*, user_id: int, day: date, now: Moment) -> Puzzle:
    """An attempt that is still open at that day's puzzle comes first, and it may be ranked."""
    if not calendar.first_day(now.wall) <= day < today(now.wall):
        raise refusals.NoSuchDay
    daily = _daily(day)
    with _holding(user_id) as games:
        return games.filter(day=day, status="playing").order_by("pk").first() or _start(
            user_id,
            Setup(Mode.PAST_DAILY, daily.opening),
            now,
            day=day,
            solution=daily.solution,
            par=daily.par,
        )


def _daily(day: date) -> Daily:
    opening, way_back = disguise(*shuffle(DAILY_SHUFFLES[day.weekday()], _random), _random)
    drawn = {"opening": opening, "solution": columns.of_moves(way_back)}
    return Daily.objects.get_or_create(day=day, defaults=drawn)[0]


def start_lesson(*, user_id: int, number: int, now: Moment) -> Puzzle:
    """The exercise that this player has come to, on a fresh position."""
    if not 1 <= number <= len(LESSONS):
        raise refusals.NoSuchLesson(last=len(LESSONS))
    lesson = LESSONS[number - 1]
    exercise = LessonProgress.of(user_id).next_exercise(lesson)
    setup, way = workers.quick.wait_for(lesson.exercise, exercise, Random(_random.random()))
    known = {"solution": columns.of_moves(way), "par": len(way)}
    with _holding(user_id):
        return _start(user_id, setup, now, lesson=number, exercise=exercise, **known)


def restart(*, code: str, user_id: int, now: Moment) -> Puzzle:
    """Another game from the same opening, with the same limits and draws."""
    old = read_own(code, user_id)
    setup = columns.setup_from(old)
    if setup.mode in (Mode.DAILY, Mode.RACE):
        raise refusals.CannotRestart
    kept = {name: getattr(old, name) for name in KEPT_BY_A_RESTART}
    with _holding(user_id):
        if old.level:
            _check_open(user_id, old.level)
        return _start(user_id, setup, now, restarted=True, **kept)


def quit_all(*, user_id: int, now: Moment) -> None:
    with _holding(user_id) as games:
        _abandon(games, now)


def reset_levels(*, user_id: int, now: Moment) -> None:
    with _holding(user_id) as games:
        _abandon(games.filter(mode=Mode.LEVEL), now)
        statistics.clear(user_id)


def erase_all(*, user_id: int) -> None:
    """Finished games go first, a few at a time, so that the player's row is not locked for long."""
    finished = Puzzle.objects.filter(user=user_id).exclude(status="playing")
    while ids := list(finished.values_list("pk", flat=True)[:20]):
        with short_transaction():
            Puzzle.objects.filter(pk__in=ids).delete()
    with _holding(user_id) as games:
        games.delete()
        statistics.clear(user_id)
        Progress.objects.filter(user=user_id).delete()


@contextmanager
def _holding(user_id: int) -> Iterator[QuerySet[Puzzle]]:
    with transaction.atomic():
        User.objects.locked(user_id)
        yield Puzzle.objects.filter(user=user_id)


def _abandon(games: QuerySet[Puzzle], now: Moment) -> None:
    for code in games.filter(status="playing").values_list("code", flat=True):
        play.close(code=code, now=now)


def _start(user_id: int, setup: Setup, now: Moment, **details: object) -> Puzzle:
    QUOTA.spend(user_id)
    _abandon(Puzzle.objects.filter(user=user_id, mode=setup.mode), now)
    return Puzzle.objects.create(
        **columns.of_setup(setup),
        **columns.of_game(Game.opening(setup)),
        **details,
        user_id=user_id,
        contact_ms=now.play,
        created_at=now.wall,
    )
