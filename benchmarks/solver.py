"""Measures the Trencadís solver against its targets: `python -m benchmarks.solver`."""

import random
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from benchmarks.solver_references import exact_distance, plain_beam
from trencadis.rules.board import MOVES, SOLVED, Move, Position, is_solved, play
from trencadis.solver import solve, solve_quickly
from trencadis.solver.endgame import endgame

Solver = Callable[[Position], tuple[Move, ...]]

SEED = 2026
RANDOM_BOARDS = 100
BOARDS_PER_SHUFFLE = 20


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        return self.at_most is not None and self.value > self.at_most

    def __str__(self) -> str:
        measured = f"{self.name:<58}{self.value:>8.4g}"
        if self.at_most is None:
            return measured
        return f"{measured}   at most {self.at_most:<6g}{'MISSED' if self.missed else 'met'}"


@dataclass
class Runs:
    lengths: list[int] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)


def run(solvers: Sequence[Solver], positions: Sequence[Position]) -> dict[Solver, Runs]:
    """The solvers take turns, so that a busy spell on the machine slows them all alike."""
    runs = {solver: Runs() for solver in solvers}
    for position in positions:
        for solver in solvers:
            start = time.process_time()
            solution = solver(position)
            runs[solver].seconds.append(time.process_time() - start)
            runs[solver].lengths.append(len(solution))
            if not is_solved(play(position, *solution)):
                sys.exit(f"{solver.__name__} did not solve {position}")
    return runs


def shuffled(moves: int, chance: random.Random) -> Position:
    """Every move leads to a position not seen before, as in the game's own shuffles."""
    trail = [SOLVED]
    while len(trail) <= moves:
        if (position := play(trail[-1], chance.choice(MOVES))) not in trail:
            trail.append(position)
    return trail[-1]


def start_up(chance: random.Random) -> Iterator[Figure]:
    start = time.process_time()
    solve(shuffled(6, chance))
    yield Figure("first call, which builds the tables: CPU seconds", time.process_time() - start, 2)

    endgame.cache_clear()
    tracemalloc.start()
    for _ in range(5):
        solve(shuffled(20, chance))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    yield Figure("building the tables and solving: peak MB", peak / 1e6, 100)


def random_boards(chance: random.Random) -> Iterator[Figure]:
    positions = ["".join(chance.sample(SOLVED, len(SOLVED))) for _ in range(RANDOM_BOARDS)]
    runs = run([plain_beam, solve, solve_quickly], positions)
    for solver, of_solver in runs.items():
        name = f"random, {solver.__name__}"
        target = 42 if solver is solve else None
        yield Figure(f"{name}: mean moves", fmean(of_solver.lengths), target)
        yield Figure(f"{name}: most moves", max(of_solver.lengths))
        yield Figure(f"{name}: mean CPU seconds", fmean(of_solver.seconds))
    for solver, share in ((solve, 1), (solve_quickly, 0.25)):
        ratio = sum(runs[solver].seconds) / sum(runs[plain_beam].seconds)
        yield Figure(f"random, {solver.__name__}: time over plain_beam's", ratio, share)


def near_boards(chance: random.Random) -> Iterator[Figure]:
    positions = [shuffled(n, chance) for n in range(1, 9) for _ in range(BOARDS_PER_SHUFFLE)]
    distances = [exact_distance(position) for position in positions]
    for solver, runs in run([solve, solve_quickly], positions).items():
        wrong = sum(found != exact for found, exact in zip(runs.lengths, distances, strict=True))
        name = f"shuffled by 1–8, {solver.__name__}: not shortest, of {len(positions)}"
        yield Figure(name, wrong, 0)


def shuffled_boards(chance: random.Random) -> Iterator[Figure]:
    for moves in (7, 9, 13, 16, 20):
        positions = [shuffled(moves, chance) for _ in range(RANDOM_BOARDS)]
        runs = run([solve], positions)[solve]
        name = f"shuffled by {moves}, solve"
        longer = sum(length > moves for length in runs.lengths)
        yield Figure(f"{name}: mean moves", fmean(runs.lengths), moves)
        yield Figure(f"{name}: longer than the shuffle, of {len(positions)}", longer)
        yield Figure(f"{name}: most CPU seconds", max(runs.seconds))


def main() -> int:
    missed = False
    for section in (start_up, random_boards, near_boards, shuffled_boards):
        for figure in section(random.Random(SEED)):
            print(figure, flush=True)
            missed |= figure.missed
        print()
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
