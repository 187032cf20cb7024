"""What happens by itself as time passes."""

from dataclasses import replace
from random import Random

from battleship.rules import hurrying, presence, seating, slow, turns
from battleship.rules.battle import SIDES, Battle, Cause, Ending, Side, Status

COMPUTER_GRACE_MS = 1_500
"""The human's socket plays the computer's turn on time. A sweep steps in if it has not."""


def advance(battle: Battle, now: int, random: Random | None = None) -> Battle:
    """`random` draws the fleets that an event's players have not placed."""
    if battle.status is Status.OVER:
        at = seating.offer_lapses_at(battle)
        return battle if at is None or at > now else replace(battle, rematch_offered_by=None)
    if battle.options.is_slow:
        return slow.run_out(battle) if slow.deadline(battle) <= now else battle
    if battle.ends_by is not None and battle.ends_by <= now:
        return hurrying.decide_on_hits(battle)
    if (at := hurrying.placing_ends_at(battle)) is not None:
        return hurrying.end_placing(battle, now, random or Random(now)) if at <= now else battle
    if battle.turn is None:
        due = [(at, cause) for at, cause in _cancellations(battle) if at <= now]
        return battle.ended(Ending.CANCELLED, cause=min(due)[1]) if due else battle
    if _abandoned_at(battle) <= now:
        return battle.ended(Ending.ABANDONED)
    if battle.turn_ends_at <= now and not battle.players[battle.turn].is_computer:
        return turns.lapse(battle, battle.turn, now)
    return battle


def awaited(battle: Battle) -> list[Side]:
    """Whose deadline the next one is."""
    if battle.turn is not None:
        return [battle.turn]
    if battle.options.is_slow:
        return slow.awaited(battle)
    return list(SIDES) if battle.options.is_in_event else [Side.HOST]


def reprieve(battle: Battle, side: Side, now: int) -> Battle:
    """Time to come back, for a player whom the portal has failed. It is never over a full turn."""
    pace = battle.pace
    if battle.status is Status.PLACING:
        return seating.with_time_to_place(battle, side, pace.reprieve_ms, now)
    if battle.turn is not side:
        return battle
    began_at = now - max(pace.turn_ms - pace.reprieve_ms, 0)
    return replace(battle, turn_began_at=max(battle.turn_began_at, began_at))


def next_due(battle: Battle, now: int) -> int | None:
    """When the match next needs looking at: it changes, or a player gains a choice."""
    if battle.status is Status.OVER:
        return seating.offer_lapses_at(battle)
    if battle.options.is_slow:
        return slow.deadline(battle)
    if battle.status is Status.PLAYING:
        computer = turns.computer_fires_at(battle)
        turn_due = battle.turn_ends_at if computer is None else computer + COMPUTER_GRACE_MS
        changes = [turn_due, _abandoned_at(battle)]
        choices = [presence.claimable_at(battle, side) for side in SIDES]
    elif (placing_ends := hurrying.placing_ends_at(battle)) is not None:
        changes, choices = [placing_ends], []
    else:
        changes = [at for at, _ in _cancellations(battle)]
        choices = [seating.seat_freeable_at(battle)]
    changes += [] if battle.ends_by is None else [battle.ends_by]
    return min(changes + [at for at in choices if at is not None and at > now], default=None)


def _cancellations(battle: Battle) -> list[tuple[int, Cause]]:
    host = battle.players[Side.HOST]
    times = {
        Cause.AWAY: None if host.connected else host.presence_since + battle.pace.host_away_ms,
        Cause.UNPLACED: seating.host_must_place_by(battle),
    }
    return [(at, cause) for cause, at in times.items() if at is not None]


def _abandoned_at(battle: Battle) -> int:
    last_shot_at = battle.shots[-1].at if battle.shots else battle.started_at or 0
    return last_shot_at + battle.pace.abandoned_ms
