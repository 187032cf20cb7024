"""Making a move, and letting a turn run out."""

from dataclasses import replace

from matches.rules.refusals import MatchOver, NotStarted, NotYourTurn
from matches.rules.state import Ending, Move, S, Side, State, Status

IDLE_TURNS = 3
COMPUTER_PAUSES_MS = (900, 650, 1150, 750, 1000, 600, 850)


def check_playing(state: State) -> None:
    if state.status is Status.OVER:
        raise MatchOver
    if state.status is not Status.PLAYING:
        raise NotStarted


def check_turn(state: State, side: Side) -> None:
    check_playing(state)
    if state.turn is not side:
        raise NotYourTurn


def move(state: S, side: Side, what: object, now: int) -> S:
    check_turn(state, side)
    state.check_move(side, what)
    made = Move(side, what, now)
    state = replace(state, moves=(*state.moves, made), lapses=_with_lapses(state, side, ()))
    return state.after_move(made)


def lapse(state: S, idler: Side, now: int) -> S:
    """The turn passes, and the next one gets its full time from `now`."""
    in_a_row = (*state.lapses[idler], now)[-IDLE_TURNS:]
    state = replace(state.with_turn(idler.other, now), lapses=_with_lapses(state, idler, in_a_row))
    opponent_played = any(move.by is idler.other and move.at >= in_a_row[0] for move in state.moves)
    if len(in_a_row) == IDLE_TURNS and opponent_played:
        return state.ended(Ending.IDLE, idler.other)
    return state


def ran_out_for(state: State) -> Side | None:
    """Whose turn ran out, if nobody has moved since."""
    if state.turn is None or not (lapses := state.lapses[state.turn.other]):
        return None
    has_moved_since = any(move.at >= lapses[-1] for move in state.moves[-1:])
    return None if has_moved_since else state.turn.other


def computer_moves_at(state: State) -> int | None:
    """The end of the computer's pause for thought, if it is the computer's turn."""
    if state.turn is None or not state.players[state.turn].is_computer:
        return None
    since = max([state.turn_began_at, *(move.at for move in state.moves[-1:])])
    if state.options.no_pause:
        return since
    return since + COMPUTER_PAUSES_MS[len(state.moves) % len(COMPUTER_PAUSES_MS)]


def _with_lapses(
    state: State, side: Side, lapses: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    host, joiner = state.lapses
    return (lapses, joiner) if side is Side.HOST else (host, lapses)
