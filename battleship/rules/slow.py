"""In a slow match being away is normal, so only the clock decides."""

from battleship.rules.battle import SIDES, Battle, Cause, Ending, Side, Status

UNJOINED_MS = 7 * 24 * 60 * 60_000


def awaited(battle: Battle) -> list[Side]:
    """Who has a fleet to place or a turn to take."""
    if battle.status is Status.PLACING:
        return [side for side in SIDES if not battle.players[side].fleet]
    return [] if battle.turn is None else [battle.turn]


def deadline(battle: Battle) -> int:
    """Of a match that is not over."""
    if battle.status is Status.WAITING:
        return battle.players[Side.HOST].unplaced_since + UNJOINED_MS
    if battle.status is Status.PLACING:
        since = min(battle.players[side].unplaced_since for side in awaited(battle))
        return since + battle.pace.placing_ms
    return battle.turn_ends_at


def run_out(battle: Battle) -> Battle:
    if battle.turn is not None:
        return battle.ended(Ending.TIMEOUT, battle.turn.other)
    is_unjoined = battle.status is Status.WAITING
    return battle.ended(Ending.CANCELLED, cause=Cause.UNJOINED if is_unjoined else Cause.UNPLACED)
