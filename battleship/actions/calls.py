"""Calling whoever a slow match waits for."""

from datetime import timedelta

from django.urls import reverse

from battleship.rules import slow
from battleship.rules.battle import Battle, Status
from core.clock import Moment
from push.actions import calls
from push.models import Call

WARNING = timedelta(hours=3)


def has_news(old: Battle, new: Battle) -> bool:
    """A salvo's first shots are none, so its warning stands."""
    return new.options.is_slow and _waits_for(old) != _waits_for(new)


def renew(code: str, battle: Battle, now: Moment, *, old: Battle | None = None) -> None:
    """In the transaction that changes the match. Whoever was called already keeps their calls."""
    url = reverse("match", args=[code])
    awaited, called = _waits_for(battle), _waits_for(old) if old else set()
    for user_id, _ in called - awaited:
        calls.withdraw(url=url, user_id=user_id)
    for user_id, _ in awaited - called:
        until = now.wall + timedelta(milliseconds=slow.deadline(battle) - now.play)
        other_id = battle.players[battle.seat_of(user_id).other].user_id
        first = Call.Cause.PLACE if battle.status is Status.PLACING else Call.Cause.TURN
        for cause, at in ((first, now.wall), (Call.Cause.RUNNING_OUT, until - WARNING)):
            calls.place(
                user_ids=[user_id], cause=cause, url=url, other_id=other_id, at=at, until=until
            )


def _waits_for(battle: Battle) -> set[tuple[int, int]]:
    """Each user who is awaited, and until when."""
    players = (battle.players[side] for side in slow.awaited(battle))
    return {(player.user_id, slow.deadline(battle)) for player in players if player.user_id}
