"""In an event nobody can hold the room up: placing has a deadline, and the match a cap."""

from dataclasses import replace
from random import Random

from battleship.rules import seating
from battleship.rules.battle import SIDES, Battle, Cause, Ending, Side, Status
from battleship.rules.fleet import random_fleet


def placing_ends_at(battle: Battle) -> int | None:
    if not battle.options.is_in_event or battle.status is not Status.PLACING:
        return None
    unplaced = (player for player in battle.players if not player.fleet)
    return max(player.unplaced_since for player in unplaced) + battle.pace.placing_ms


def end_placing(battle: Battle, now: int, random: Random) -> Battle:
    """A player who is there is given a fleet, and one who is not forfeits."""
    unplaced = [side for side in SIDES if not battle.players[side].fleet]
    absent = [side for side in unplaced if not battle.players[side].connected]
    if len(absent) == len(SIDES):
        return battle.ended(Ending.CANCELLED, cause=Cause.AWAY)
    if absent:
        return battle.ended(Ending.WITHDRAWAL, absent[0].other, Cause.AWAY)
    for side in unplaced:
        fleet = random_fleet(random, battle.options.board)
        battle = battle.with_player(side, replace(battle.players[side], fleet=fleet))
    return seating.begun_if_ready(battle, now)


def decide_on_hits(battle: Battle) -> Battle:
    if battle.outcome:
        return battle
    lead = battle.hits_of(Side.HOST) - battle.hits_of(Side.GUEST)
    return battle.ended(Ending.TIME, None if lead == 0 else Side.HOST if lead > 0 else Side.GUEST)
