"""What happens by itself as time passes."""

from dataclasses import replace
from random import Random

from matches.rules import hurrying, presence, seating, slow, turns
from matches.rules.state import SIDES, Cause, Ending, S, Side, State, Status

COMPUTER_GRACE_MS = 1_500
"""The human's socket plays the computer's turn on time. A sweep steps in if it has not."""


def advance(state: S, now: int, random: Random | None = None) -> S:
    """`random` draws the set-ups that an event's players have not chosen."""
    if state.status is Status.OVER:
        at = seating.offer_lapses_at(state)
        return state if at is None or at > now else replace(state, rematch_offered_by=None)
    if state.options.is_slow:
        return slow.run_out(state) if slow.deadline(state) <= now else state
    if state.ends_by is not None and state.ends_by <= now:
        return hurrying.decide_as_it_stands(state)
    if (at := hurrying.placing_ends_at(state)) is not None:
        return hurrying.end_placing(state, now, random or Random(now)) if at <= now else state
    if state.turn is None:
        due = [(at, cause) for at, cause in _cancellations(state) if at <= now]
        return state.ended(Ending.CANCELLED, cause=min(due)[1]) if due else state
    if _abandoned_at(state) <= now:
        return state.ended(Ending.ABANDONED)
    if state.turn_ends_at <= now and not state.players[state.turn].is_computer:
        return turns.lapse(state, state.turn, now)
    return state


def awaited(state: State) -> list[Side]:
    """Whose deadline the next one is."""
    if state.turn is not None:
        return [state.turn]
    if state.options.is_slow:
        return slow.awaited(state)
    return list(SIDES) if state.options.is_in_event else [Side.HOST]


def reprieve(state: S, side: Side, now: int) -> S:
    """Time to come back, for a player whom the portal has failed. It is never over a full turn."""
    pace = state.pace
    if state.status is Status.PLACING:
        return seating.with_time_to_place(state, side, pace.reprieve_ms, now)
    if state.turn is not side:
        return state
    began_at = now - max(pace.turn_ms - pace.reprieve_ms, 0)
    return replace(state, turn_began_at=max(state.turn_began_at, began_at))


def next_due(state: State, now: int) -> int | None:
    """When the match next needs looking at: it changes, or a player gains a choice."""
    if state.status is Status.OVER:
        return seating.offer_lapses_at(state)
    if state.options.is_slow:
        return slow.deadline(state)
    if state.status is Status.PLAYING:
        computer = turns.computer_moves_at(state)
        turn_due = state.turn_ends_at if computer is None else computer + COMPUTER_GRACE_MS
        changes = [turn_due, _abandoned_at(state)]
        choices = [presence.claimable_at(state, side) for side in SIDES]
    elif (placing_ends := hurrying.placing_ends_at(state)) is not None:
        changes, choices = [placing_ends], []
    else:
        changes = [at for at, _ in _cancellations(state)]
        choices = [seating.seat_freeable_at(state)]
    changes += [] if state.ends_by is None else [state.ends_by]
    return min(changes + [at for at in choices if at is not None and at > now], default=None)


def _cancellations(state: State) -> list[tuple[int, Cause]]:
    host = state.players[Side.HOST]
    times = {
        Cause.AWAY: None if host.connected else host.presence_since + state.pace.host_away_ms,
        Cause.UNPLACED: seating.host_must_place_by(state),
    }
    return [(at, cause) for cause, at in times.items() if at is not None]


def _abandoned_at(state: State) -> int:
    last_move_at = state.moves[-1].at if state.moves else state.started_at or 0
    return last_move_at + state.pace.abandoned_ms
