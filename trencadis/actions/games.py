"""Starting and closing a player's games. Each locks the player's row, so tabs take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from random import Random, SystemRandom

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from sockets.clock import Moment
from sockets.limits import Quota
from trencadis import columns
from trencadis.actions import statistics
from trencadis.actions.change import change, read_own
from trencadis.levels.openings import levels
from trencadis.models import Daily, Progress, Puzzle
from trencadis.refusals import LevelLocked, NoSuchLevel, NotFreePlay, TooManyGames
from trencadis.rules import tiles
from trencadis.rules.commands import Word
from trencadis.rules.game import Game
from trencadis.rules.level import LEVEL_COUNT, last_open_level
from trencadis.rules.setup import Choice, Mode, Setup, random_setup
from trencadis.rules.shuffle import disguise, shuffle
from trencadis.standings import Campaign, today

QUOTA = Quota("games", limit=60, seconds=60, refusal=TooManyGames)
DAILY_SHUFFLE = 10

_random = SystemRandom()


def start_free_play(*, user_id: int, now: Moment) -> Puzzle:
    with _holding(user_id):
        return _start(user_id, Setup(Mode.FREE), now)


def hand_over(*, code: str, user_id: int, now: Moment) -> Puzzle:
    game = columns.game_from(read_own(code, user_id))
    if game.setup.mode is not Mode.FREE:
        raise NotFreePlay
    return start_from_link(letters=game.colours, user_id=user_id, now=now)


def start_from_link(*, letters: str, user_id: int, now: Moment) -> Puzzle:
    setup = Setup(Mode.HANDOVER, tiles.puzzle_from(letters))
    with _holding(user_id):
        return _start(user_id, setup, now)


def start_random(*, user_id: int, choice: Choice, now: Moment, random: Random = _random) -> Puzzle:
    setup, way_back = random_setup(choice, random)
    with _holding(user_id):
        return _start(
            user_id, setup, now, choice=asdict(choice), solution=columns.of_moves(way_back)
        )


def start_level(*, user_id: int, number: int, now: Moment, random: Random = _random) -> Puzzle:
    if number not in levels():
        raise NoSuchLevel(last=LEVEL_COUNT)
    setup, solution = levels()[number].attempt(random)
    moves = columns.of_moves(solution)
    with _holding(user_id):
        won = Progress.objects.filter(user=user_id, won__gt=0).values_list("level", flat=True)
        if number > (last := last_open_level(set(won))):
            raise LevelLocked(level=number, last=last)
        return _start(
            user_id, setup, now, level=number, solution=moves, plan=moves, par=len(solution)
        )


def next_level(*, user_id: int, now: Moment) -> Puzzle:
    """The level that is in progress, or else the first that is still to be won."""
    in_progress = Puzzle.objects.open().filter(user=user_id, mode=Mode.LEVEL).first()
    number = Campaign.of(user_id).next_to_win or LEVEL_COUNT
    return in_progress or start_level(user_id=user_id, number=number, now=now)


def start_daily(*, user_id: int, now: Moment) -> Puzzle:
    """Today's open attempt, if there is one: a second click must not cost the ranked one."""
    day = today(now.wall)
    opening, way_back = disguise(*shuffle(DAILY_SHUFFLE, _random), _random)
    daily, _ = Daily.objects.get_or_create(
        day=day, defaults={"opening": opening, "solution": columns.of_moves(way_back)}
    )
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
    while ids := list(finished.values_list("pk", flat=True)[:100]):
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
        change(code, now, lambda game: None if game.is_over else Word.ABANDON)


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
