"""Games for tests to start from."""

from dataclasses import replace
from random import Random

from trencadis import columns
from trencadis.actions import games, play
from trencadis.actions.change import read
from trencadis.models import Progress, Puzzle
from trencadis.rules.board import Move
from trencadis.rules.commands import Word, apply
from trencadis.rules.game import Game


def position_from(picture):
    return "".join(picture.split()).replace(".", "")


def replay(setup, log):
    """The game that a log of spelt commands and their times leads to."""
    game = Game.opening(setup)
    for text, at in log:
        game = apply(game, Move.parse(text) if text[-1] in "+-" else Word(text), at)
    return game


def solution_of(code):
    return columns.moves_from(read(code).solution)


def unlock_all(user):
    rows = [Progress(user=user, level=level, won=1, played=1, stars=1) for level in range(1, 51)]
    Progress.objects.bulk_create(rows, ignore_conflicts=True)
    user.progress.filter(won=0).update(won=1, played=1, stars=1)


def solve(puzzle, now, detours=0):
    """Play the stored solution at one move a second, after going there and back a few times."""
    solution = solution_of(puzzle.code)
    moves = [solution[0].opposite, solution[0]] * detours + list(solution)
    result = play.show(code=puzzle.code, now=now, device="")
    for n, move in enumerate(moves, start=result.game.moves + 1):
        now = now.after(1)
        result = play.shift(code=puzzle.code, move=move, n=n, now=now, device="")
        if result.game.is_over:
            break
    return result


def win_level(user, number, now, detours=0, seed=0):
    puzzle = games.start_level(user_id=user.pk, number=number, now=now, random=Random(seed))
    return solve(puzzle, now, detours)


def rig(code, **changes):
    """Change a game's setup before it is shown, to reach a power-up or a limit quickly."""
    setup = columns.setup_from(read(code))
    draws = replace(setup.draws, **changes.pop("draws", {}))
    setup = replace(setup, draws=draws, **changes)
    Puzzle.objects.filter(code=code).update(
        **columns.of_setup(setup), **columns.of_game(Game.opening(setup))
    )
