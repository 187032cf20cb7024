"""In a slow match being away is normal, so only the clock decides."""

from matches.rules.state import SIDES, Cause, Ending, S, Side, State, Status

UNJOINED_MS = 7 * 24 * 60 * 60_000


def awaited(state: State) -> list[Side]:
    """Who has to set up, or has a turn to take."""
    if state.status is Status.PLACING:
        return [side for side in SIDES if not state.is_ready(side)]
    return [] if state.turn is None else [state.turn]


def deadline(state: State) -> int:
    """Of a match that is not over."""
    if state.status is Status.WAITING:
        return state.players[Side.HOST].unplaced_since + UNJOINED_MS
    if state.status is Status.PLACING:
        since = min(state.players[side].unplaced_since for side in awaited(state))
        return since + state.pace.placing_ms
    return state.turn_ends_at


def run_out(state: S) -> S:
    if state.turn is not None:
        return state.ended(Ending.TIMEOUT, state.turn.other)
    is_unjoined = state.status is Status.WAITING
    return state.ended(Ending.CANCELLED, cause=Cause.UNJOINED if is_unjoined else Cause.UNPLACED)
