"""What happens by itself as time passes."""

from battleship.rules import presence, seating, turns
from battleship.rules.battle import SIDES, Battle, Cause, Ending, Side, Status

ABANDONED_MS = 15 * 60_000
HOST_AWAY_MS = 5 * 60_000
PRIVATE_HOST_AWAY_MS = 24 * 60 * 60_000
COMPUTER_GRACE_MS = 1_500
"""The human's socket plays the computer's turn on time. A sweep steps in if it has not."""


def advance(battle: Battle, now: int) -> Battle:
    if battle.status is Status.OVER:
        return battle
    if battle.turn is None:
        at = _cancelled_at(battle)
        gone = at is not None and at <= now
        return battle.ended(Ending.CANCELLED, cause=Cause.AWAY) if gone else battle
    if _abandoned_at(battle) <= now:
        return battle.ended(Ending.ABANDONED)
    if battle.turn_ends_at <= now and not battle.players[battle.turn].is_computer:
        return turns.lapse(battle, battle.turn, now)
    return battle


def next_due(battle: Battle, now: int) -> int | None:
    """When the match next needs looking at: it changes, or a player gains a choice."""
    if battle.status is Status.OVER:
        return None
    if battle.status is Status.PLAYING:
        computer = turns.computer_fires_at(battle)
        turn_due = battle.turn_ends_at if computer is None else computer + COMPUTER_GRACE_MS
        changes = [turn_due, _abandoned_at(battle)]
        choices = [presence.claimable_at(battle, side) for side in SIDES]
    else:
        changes = [at for at in [_cancelled_at(battle)] if at is not None]
        choices = [seating.seat_freeable_at(battle)]
    return min(changes + [at for at in choices if at is not None and at > now], default=None)


def _cancelled_at(battle: Battle) -> int | None:
    host = battle.players[Side.HOST]
    if host.connected:
        return None
    return host.presence_since + (PRIVATE_HOST_AWAY_MS if battle.options.private else HOST_AWAY_MS)


def _abandoned_at(battle: Battle) -> int:
    last_shot_at = battle.shots[-1].at if battle.shots else battle.started_at or 0
    return last_shot_at + ABANDONED_MS
