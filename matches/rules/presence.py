"""Who is connected, and when an absence can be claimed as a win."""

from collections.abc import Container
from dataclasses import replace

from matches.rules.refusals import CannotClaim
from matches.rules.seating import LAST_CALL_MS, begun_if_ready, is_at_will, with_time_to_place
from matches.rules.state import SIDES, Ending, S, Side, State, Status
from matches.rules.turns import check_playing


def roll_call(state: S, present: Container[int | None], now: int) -> S:
    """Record which users have a connection to this match."""
    for side, player in zip(SIDES, state.players, strict=False):
        connected = player.user_id is None or player.user_id in present
        if connected != player.connected:
            state = _arrive(state, side, now) if connected else _depart(state, side, now)
    return begun_if_ready(state, now)


def claimable_at(state: State, claimant: Side) -> int | None:
    """When the claim opens if nobody comes or goes."""
    waiting_since = _waiting_since(state, claimant)
    if waiting_since is None:
        return None
    absentee = state.players[claimant.other]
    if not any(at >= absentee.presence_since for at in state.lapses[claimant.other]):
        return None
    return waiting_since + state.pace.absence_ms - absentee.missed_for


def can_claim(state: State, side: Side | None, now: int) -> bool:
    at = None if side is None else claimable_at(state, side)
    return at is not None and at <= now


def claim(state: S, side: Side, now: int) -> S:
    check_playing(state)
    if not can_claim(state, side, now):
        raise CannotClaim
    return state.ended(Ending.LEFT, side)


def _waiting_since(state: State, side: Side) -> int | None:
    """Since when `side` has been alone at the table, in a running match."""
    if state.status is not Status.PLAYING or state.options.is_slow:
        return None
    own, other = state.players[side], state.players[side.other]
    if other.connected or not own.connected:
        return None
    return max(own.presence_since, other.presence_since, state.started_at or 0)


def _arrive(state: S, side: Side, now: int) -> S:
    if state.options.private and is_at_will(state) and state.status is Status.PLACING:
        state = with_time_to_place(state, side, LAST_CALL_MS, now)
    player = replace(
        state.players[side], connected=True, presence_since=now, missed_for=0, has_left=False
    )
    return state.with_player(side, player)


def _depart(state: S, side: Side, now: int) -> S:
    # A reload must not make the one who stayed start waiting from zero.
    if (since := _waiting_since(state, side)) is not None:
        absentee = state.players[side.other]
        waited = absentee.missed_for + max(now - since, 0)
        state = state.with_player(side.other, replace(absentee, missed_for=waited))
    player = replace(state.players[side], connected=False, presence_since=now, has_left=True)
    return state.with_player(side, player)
