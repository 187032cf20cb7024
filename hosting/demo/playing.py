"""Playing the samples' matches and puzzles."""

from collections.abc import Callable, Mapping
from itertools import permutations
from random import Random

from django.db import transaction

from accounts.models import User
from battleship import training
from battleship.actions import exercises, play
from battleship.computer.levels import Level
from battleship.computer.shooter import choose_shot
from battleship.rules.board import Board
from battleship.rules.chart import chart_of
from battleship.rules.fleet import Fleet, random_fleet
from battleship.rules.grid import Cell
from chat import actions as chat
from core.clock import Moment
from trencadis import columns
from trencadis.actions import play as puzzle_play
from trencadis.models import Puzzle
from trencadis.rules.board import MOVES


def play_match(
    seat: Callable[[], str], board: Board, skills: Mapping[User, Level], now: Moment, random: Random
) -> None:
    """Seated and played in one transaction, or a running server would see its turns run out.

    The thinking is done beforehand, as that transaction may hold up the server's own.
    """
    fleets = {player.pk: random_fleet(random, board) for player in skills}
    aims = {
        player.pk: _sinking(fleets[other.pk], board, skills[player], random)
        for player, other in permutations(skills)
    }
    with transaction.atomic():
        code = seat()
        for user_id, ships in fleets.items():
            found = play.place(code=code, user_id=user_id, ships=ships, now=now).table
        host, guest = seated = [each.user_id or 0 for each in found.battle.players]
        if found.battle.turn is None:
            found = play.start(code=code, user_id=host, now=now).table
        chat.say(room_id=found.room_id, user_id=guest, text="", phrase="good_luck", at=now.wall)
        while (turn := found.battle.turn) is not None:
            now, shooter = now.after(random.uniform(1, 6)), seated[turn]
            found = play.fire(code=code, user_id=shooter, cell=aims[shooter].pop(0), now=now).table


def _sinking(fleet: Fleet, board: Board, level: Level, random: Random) -> list[Cell]:
    targets: list[Cell] = []
    while (chart := chart_of(fleet, targets, board)).afloat:
        targets.append(choose_shot(chart, level, random.getrandbits(63)))
    return targets


def find_the_best_shot(player: User, now: Moment) -> None:
    """It has their latest match analysed."""
    exercise = exercises.set_next(user_id=player.pk, at=now.wall)
    exercises.answer(code=exercise.code, user_id=player.pk, cell=training.best_cells(exercise)[0])


@transaction.atomic
def solve(start: Callable[..., Puzzle], player: User, now: Moment, random: Random) -> None:
    """With a few false starts, so that the stars and the ranking vary."""
    puzzle = start(user_id=player.pk, now=now)
    detours = [random.choice(MOVES) for _ in range(random.randint(0, 4))]
    moves = [step for move in detours for step in (move, move.opposite)]
    for n, move in enumerate([*moves, *columns.moves_from(puzzle.solution)], start=1):
        now = now.after(random.uniform(0.5, 3))
        if puzzle_play.shift(code=puzzle.code, move=move, n=n, now=now, device="").game.is_over:
            return
