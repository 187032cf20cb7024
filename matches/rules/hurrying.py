"""In an event nobody can hold the room up: placing has a deadline, and the match a cap."""

from dataclasses import replace
from random import Random

from matches.rules import seating
from matches.rules.state import SIDES, Cause, Ending, S, Side, State, Status


def placing_ends_at(state: State) -> int | None:
    if not state.options.is_in_event or state.status is not Status.PLACING:
        return None
    unplaced = (state.players[side] for side in SIDES if not state.is_ready(side))
    return max(player.unplaced_since for player in unplaced) + state.pace.placing_ms


def end_placing(state: S, now: int, random: Random) -> S:
    """A player who is there is given a set-up, and one who is not forfeits."""
    unplaced = [side for side in SIDES if not state.is_ready(side)]
    absent = [side for side in unplaced if not state.players[side].connected]
    if len(absent) == len(SIDES):
        return state.ended(Ending.CANCELLED, cause=Cause.AWAY)
    if absent:
        return state.ended(Ending.WITHDRAWAL, absent[0].other, Cause.AWAY)
    for side in unplaced:
        drawn = replace(state.players[side], setup=state.drawn_setup(random))
        state = state.with_player(side, drawn)
    return seating.begun_if_ready(state, now)


def decide_as_it_stands(state: S) -> S:
    if state.outcome:
        return state
    lead = state.score_of(Side.HOST) - state.score_of(Side.JOINER)
    return state.ended(Ending.TIME, None if lead == 0 else Side.HOST if lead > 0 else Side.JOINER)
