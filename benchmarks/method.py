"""The method that the lessons teach: its moves on random boards, and against every limit."""

import argparse
from random import Random
from statistics import fmean

from benchmarks import figures
from benchmarks.figures import target
from trencadis.levels.openings import levels
from trencadis.method import limits, order
from trencadis.rules.board import PLACES, SOLVED, is_solved, play
from trencadis.rules.setup import Choice, random_setup
from trencadis.rules.shuffle import SHUFFLES

ATTEMPTS, DRAWS = 40, 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=10_000)
    count, random = parser.parse_args().boards, Random(1)

    boards = ["".join(random.sample(SOLVED, len(PLACES))) for _ in range(count)]
    ways = [order.moves_for(board) for board in boards]
    solved = sum(is_solved(play(board, *way)) for board, way in zip(boards, ways, strict=True))
    target("every uniformly random board is solved", f"{solved} of {count}", solved == count)
    mean, most = fmean(map(len, ways)), max(map(len, ways))
    target("a mean of at most 160 moves", f"{mean:.1f}, and {most} at most", mean <= 160)

    over = {
        number: misses
        for number, level in levels().items()
        if (misses := sum(not limits.fits(level.attempt(random)[0]) for _ in range(ATTEMPTS)))
    }
    target(f"it fits {ATTEMPTS} attempts at each level", f"over the limit: {over}", not over)

    for difficulty in range(1, len(SHUFFLES) + 1):
        choice = Choice(difficulty, time_attack=True, limited_moves=True)
        again = sum(not limits.fits(random_setup(choice, random)[0]) for _ in range(DRAWS))
        print(f"  difficulty {difficulty}: {again} of {DRAWS} shuffles are drawn again")
    raise SystemExit(bool(figures.missed))


if __name__ == "__main__":
    main()
