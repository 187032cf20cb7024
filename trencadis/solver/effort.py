"""The two levels of effort. Both solve every position, and always in the same way."""

from trencadis.rules.board import Move, Position, is_solved, play
from trencadis.solver import endgame
from trencadis.solver.beam import EXHAUSTIVE_DEPTH, search
from trencadis.solver.swaps import solve_by_swaps

QUICK_WIDTH = 1_500
FULL_WIDTH = 10_000
SECOND_LOOK_WIDTH = 50_000

PATIENCE = 80
"""The depth at which a beam is taken to have stalled."""

_WORTH_A_SECOND_LOOK = range(EXHAUSTIVE_DEPTH + endgame.DEPTH + 2, 23)
"""A shorter solution is known to be a shortest, and a longer one takes too long to search again."""


def solve(position: Position) -> tuple[Move, ...]:
    """A short solution, and a shortest one if eight moves are enough."""
    solution = solve_within(position, width=FULL_WIDTH)
    if len(solution) in _WORTH_A_SECOND_LOOK:
        # A player can beat a loose par on a light shuffle, and so shallow a search can be wide.
        patience = len(solution) - 1 - endgame.DEPTH
        shorter = search(position, width=SECOND_LOOK_WIDTH, patience=patience)
        if is_solved(play(position, *shorter)):
            return shorter
    return solution


def solve_quickly(position: Position) -> tuple[Move, ...]:
    """Like `solve`, in a fraction of the time and a few moves longer on a well-shuffled board."""
    return solve_within(position, width=QUICK_WIDTH)


def solve_within(position: Position, *, width: int, patience: int = PATIENCE) -> tuple[Move, ...]:
    """As far as a beam gets, and swaps for whatever it leaves."""
    moves = search(position, width=width, patience=patience)
    return moves + solve_by_swaps(play(position, *moves))
