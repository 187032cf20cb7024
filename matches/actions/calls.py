"""Calling whoever a slow match waits for."""

from datetime import timedelta

from django.urls import reverse

from core.clock import Moment
from matches.rules import slow
from matches.rules.state import State, Status
from push.actions import calls
from push.models import Call

WARNING = timedelta(hours=3)


def has_news(old: State, new: State) -> bool:
    """A move that does not end its turn is none, so its warning stands."""
    return new.options.is_slow and _waits_for(old) != _waits_for(new)


def renew(code: str, state: State, now: Moment, *, old: State | None = None) -> None:
    """In the transaction that changes the match. Whoever was called already keeps their calls."""
    url = reverse("match", args=[code])
    awaited, called = _waits_for(state), _waits_for(old) if old else set()
    for user_id, _ in called - awaited:
        calls.withdraw(url=url, user_id=user_id)
    for user_id, _ in awaited - called:
        until = now.wall + timedelta(milliseconds=slow.deadline(state) - now.play)
        other_id = state.players[state.seat_of(user_id).other].user_id
        first = Call.Cause.PLACE if state.status is Status.PLACING else Call.Cause.TURN
        for cause, at in ((first, now.wall), (Call.Cause.RUNNING_OUT, until - WARNING)):
            calls.place(
                user_ids=[user_id], cause=cause, url=url, other_id=other_id, at=at, until=until
            )


def _waits_for(state: State) -> set[tuple[int, int]]:
    """Each user who is awaited, and until when."""
    players = (state.players[side] for side in slow.awaited(state))
    return {(player.user_id, slow.deadline(state)) for player in players if player.user_id}
