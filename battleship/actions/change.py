"""The one way in which a match changes, and the one place where it ends."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from random import SystemRandom
from typing import Any

from django.db import transaction

from accounts.actions import standing
from accounts.actions.points import record_result
from accounts.models import User
from battleship import columns, table
from battleship.actions import calls
from battleship.bulletin import LISTINGS_GROUP, Bulletin, group_of
from battleship.models import Match, Seat
from battleship.rules import deadlines
from battleship.rules.battle import SIDES, Battle, Status
from battleship.table import Table
from chat import actions as chat
from sockets import clock, presence
from sockets.clock import Moment
from sockets.publishing import publish
from sockets.statements import preparing_cursor

_random = SystemRandom()

Rule = Callable[[Table], Battle]


@dataclass(frozen=True, slots=True)
class Result:
    table: Table
    bulletin: Bulletin
    now: Moment

    @property
    def version(self) -> int:
        return self.table.version


def change(code: str, now: Moment, rule: Rule = lambda at_table: at_table.battle) -> Result:
    """Apply any deadline that is due, then the rule. The deadline stands if the rule refuses."""
    while True:
        before = table.read(code)
        due = brought_up_to_date(before, now)
        if due is not before.battle:
            save(before, due, now)
            continue
        after = rule(before)
        # A deadline that changes no rule's value still opens a choice, which players must see.
        if after == before.battle and deadlines.next_due(after, now.play) == before.due_ms:
            return Result(before, Bulletin.of(before, now.play), now)
        if saved := save(before, after, now):
            return saved


def brought_up_to_date(found: Table, now: Moment) -> Battle:
    """A deadline waits until all that its player sent before it has been dealt with."""
    battle = found.battle
    due = deadlines.advance(battle, now.play, _random)
    if due is battle:
        return battle
    awaited = filter(None, (battle.players[side].user_id for side in deadlines.awaited(battle)))
    heard = (presence.heard_until(group_of(found.code), user_id, now) for user_id in awaited)
    heard_until = min(heard, default=now.play)
    return battle if deadlines.advance(battle, heard_until) is battle else due


def lock(code: str, *, skip_locked: bool = False) -> bool:
    """Hold the match until the transaction ends. False if it is gone, or locked and skipped."""
    rows = Match.objects.select_for_update(no_key=True, skip_locked=skip_locked)
    return bool(rows.filter(code=code).values_list("pk"))


def announce(after: Table, now: Moment) -> Result:
    bulletin = Bulletin.of(after, now.play)
    publish(
        group_of(after.code),
        "state",
        version=bulletin.version,
        own=bulletin.own,
        public=bulletin.public,
    )
    return Result(after, bulletin, now)


def announce_listing(battle: Battle) -> None:
    if not battle.options.private:
        publish(LISTINGS_GROUP, "listings")


def announce_seats(user_ids: Iterable[int | None]) -> None:
    """Tell players, on whatever page they are, that their matches are not what they were."""
    for user_id in filter(None, user_ids):
        publish(standing.group_of(user_id), "seats")


def save(before: Table, battle: Battle, now: Moment) -> Result | None:
    """None if somebody else has changed the match since it was read."""
    old = before.battle
    if not battle.outcome and (battle.turn, battle.turn_began_at) != (old.turn, old.turn_began_at):
        # A turn runs from when it is stored, however long ago this process read the clock.
        read, now = now, clock.caught_up(now)
        battle = replace(battle, turn_began_at=battle.turn_began_at + now.play - read.play)
    version = before.version + 1
    turn_passed = (battle.turn, len(battle.shots)) != (old.turn, len(old.shots))
    after = replace(
        before,
        battle=battle,
        version=version,
        turn_version=version if turn_passed else before.turn_version,
        due_ms=deadlines.next_due(battle, now.play),
    )
    is_offer = battle.rematch_offered_by != old.rematch_offered_by
    has_news = calls.has_news(old, battle)
    if battle.players == old.players and battle.status is old.status and not (is_offer or has_news):
        return announce(after, now) if _update(after) else None
    with transaction.atomic():
        if not _update(after):
            return None
        _save_seats(after, old)
        if has_news:
            calls.renew(after.code, battle, now, old=old)
        if is_offer or len(battle.players) != len(old.players):
            announce_seats({player.user_id for player in (*old.players, *battle.players)})
        if battle.status is not old.status:
            announce_listing(battle)
            if battle.status is Status.OVER:
                _finish(after, now)
        return announce(table.read(after.code), now)


def _update(after: Table) -> bool:
    values: dict[str, Any] = {
        **columns.of_battle(after.battle),
        "version": after.version,
        "turn_version": after.turn_version,
        "due_ms": after.due_ms,
    }
    with preparing_cursor() as cursor:
        cursor.execute(_statement(tuple(values)), [*values.values(), after.id, after.version - 1])
        return bool(cursor.rowcount)


@cache
def _statement(names: tuple[str, ...]) -> str:
    """Every shot runs this, and the ORM takes longer to build it than PostgreSQL does to run it."""
    assignments = ", ".join(f'"{name}" = %s' for name in names)
    return f"UPDATE {Match._meta.db_table} SET {assignments} WHERE id = %s AND version = %s"


def _save_seats(after: Table, old: Battle) -> None:
    for side in SIDES:
        was = old.players[side] if side < len(old.players) else None
        player = after.battle.players[side] if side < len(after.battle.players) else None
        seat = Seat.objects.filter(match=after.id, number=side)
        if player == was:
            continue
        if player and was:
            seat.update(**columns.of_player(player))
        elif player:
            slow = after.battle.options.is_slow
            Seat.objects.create(
                match_id=after.id, number=side, slow=slow, **columns.of_player(player)
            )
            if player.user_id is not None:
                chat.admit(room_id=after.room_id, user_id=player.user_id)
        elif was and was.user_id is not None:
            seat.delete()
            chat.show_out(room_id=after.room_id, user_id=was.user_id)


def _finish(after: Table, now: Moment) -> None:
    battle = after.battle
    winner = battle.outcome.winner if battle.outcome else None
    ledger = {}
    if winner is not None and battle.moves_points:
        winner_id, loser_id = battle.players[winner].user_id, battle.players[winner.other].user_id
        assert winner_id is not None
        assert loser_id is not None
        ledger = record_result(
            match_code=after.code, winner_id=winner_id, loser_id=loser_id, at=now.wall
        )
    Match.objects.filter(pk=after.id).update(ended_at=now.wall)
    users = User.objects.in_bulk([player.user_id for player in battle.players if player.user_id])
    for side, player in zip(SIDES, battle.players, strict=False):
        shots = len(battle.targets_of(side))
        row, user = ledger.get(player.user_id or 0), users.get(player.user_id)
        Seat.objects.filter(match=after.id, number=side).update(
            active=False,
            won=None if winner is None else winner is side,
            shots=shots,
            hits=battle.hits_of(side),
            points=user.points if user else None,
            provisional=user.provisional if user else None,
            points_change=row.change if row else None,
        )
