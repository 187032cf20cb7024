"""Who is connected, and when an absence can be claimed as a win."""

from collections.abc import Container
from dataclasses import replace

from battleship.rules.battle import SIDES, Battle, Ending, Side, Status
from battleship.rules.refusals import CannotClaim
from battleship.rules.seating import LAST_CALL_MS, begun_if_ready, is_at_will, with_time_to_place
from battleship.rules.turns import check_playing


def roll_call(battle: Battle, present: Container[int | None], now: int) -> Battle:
    """Record which users have a connection to this match."""
    for side, player in zip(SIDES, battle.players, strict=False):
        connected = player.user_id is None or player.user_id in present
        if connected != player.connected:
            battle = _arrive(battle, side, now) if connected else _depart(battle, side, now)
    return begun_if_ready(battle, now)


def claimable_at(battle: Battle, claimant: Side) -> int | None:
    """When the claim opens if nobody comes or goes."""
    waiting_since = _waiting_since(battle, claimant)
    if waiting_since is None:
        return None
    absentee = battle.players[claimant.other]
    if not any(at >= absentee.presence_since for at in battle.lapses[claimant.other]):
        return None
    return waiting_since + battle.pace.absence_ms - absentee.missed_for


def can_claim(battle: Battle, side: Side | None, now: int) -> bool:
    at = None if side is None else claimable_at(battle, side)
    return at is not None and at <= now


def claim(battle: Battle, side: Side, now: int) -> Battle:
    check_playing(battle)
    if not can_claim(battle, side, now):
        raise CannotClaim
    return battle.ended(Ending.LEFT, side)


def _waiting_since(battle: Battle, side: Side) -> int | None:
    """Since when `side` has been alone at the table, in a running match."""
    if battle.status is not Status.PLAYING or battle.options.is_slow:
        return None
    own, other = battle.players[side], battle.players[side.other]
    if other.connected or not own.connected:
        return None
    return max(own.presence_since, other.presence_since, battle.started_at or 0)


def _arrive(battle: Battle, side: Side, now: int) -> Battle:
    if battle.options.private and is_at_will(battle) and battle.status is Status.PLACING:
        battle = with_time_to_place(battle, side, LAST_CALL_MS, now)
    player = replace(
        battle.players[side], connected=True, presence_since=now, missed_for=0, has_left=False
    )
    return battle.with_player(side, player)


def _depart(battle: Battle, side: Side, now: int) -> Battle:
    # A reload must not make the one who stayed start waiting from zero.
    if (since := _waiting_since(battle, side)) is not None:
        absentee = battle.players[side.other]
        waited = absentee.missed_for + max(now - since, 0)
        battle = battle.with_player(side.other, replace(absentee, missed_for=waited))
    player = replace(battle.players[side], connected=False, presence_since=now, has_left=True)
    return battle.with_player(side, player)
