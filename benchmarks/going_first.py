"""How often the first of two equal shooters wins, on each board and in each mode of fixed turns."""

import argparse
from bisect import bisect_left
from math import ceil
from random import Random
from statistics import fmean

from battleship.computer.levels import Level
from battleship.computer.shooter import choose_shot
from battleship.rules.battle import OPENING_SALVO_SHOTS, SALVO_SHOTS
from battleship.rules.board import Board
from battleship.rules.chart import chart_of
from battleship.rules.fleet import random_fleet
from battleship.rules.grid import Cell
from benchmarks.figures import target


def shots_to_sink(board: Board, level: Level, random: Random) -> int:
    fleet, targets = random_fleet(random, board), list[Cell]()
    while (chart := chart_of(fleet, targets, board)).afloat:
        targets.append(choose_shot(chart, level, random.getrandbits(64)))
    return len(targets)


def share_of_the_first(needed: list[int], each: int, opening: int) -> float:
    """Neither's shots depend on the other's, so each game is set against every game."""
    as_second = sorted(ceil(shots / each) for shots in needed)
    as_first = [1 + ceil((shots - opening) / each) for shots in needed]
    return fmean(1 - bisect_left(as_second, turns) / len(needed) for turns in as_first)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    games, random = parser.parse_args().games, Random(1)
    for board in Board:
        for level in (Level.NORMAL, Level.HARD):
            needed = [shots_to_sink(board, level, random) for _ in range(games)]
            classic = share_of_the_first(needed, 1, 1)
            salvo = share_of_the_first(needed, SALVO_SHOTS, OPENING_SALVO_SHOTS)
            target(
                f"{board}, {level}: the first wins 47–54% of salvos",
                f"{salvo:.1%} (classic: {classic:.1%}; {fmean(needed):.1f} shots to sink)",
                0.47 <= salvo <= 0.54,
            )


if __name__ == "__main__":
    main()
