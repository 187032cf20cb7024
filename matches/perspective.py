"""What one viewer may see of a match. It is built by adding fields, never by removing them."""

from typing import NamedTuple

from django.urls import reverse

from matches.games import name_of_captain
from matches.rules import hurrying, presence, seating, slow, turns
from matches.rules.state import SIDES, Side, State, Status, View
from matches.table import Table


class Scene(NamedTuple):
    """What everybody may see, worked out once for all of a change's viewers."""

    state: State
    now: int
    common: View
    seats: list[View]

    def seen_by(self, user_id: int | None) -> View:
        state = self.state
        you = state.side_of(user_id)
        seats: list[View | None] = [*self.seats, None][:2]
        if you is not None:
            seats[you] = self.seats[you] | state.secrets_of(you, self.seats[you])
        return {
            **self.common,
            "you": you,
            "can_start": seating.can_start(state, you),
            "can_free_seat": seating.can_free_seat(state, you, self.now),
            "can_claim": presence.can_claim(state, you, self.now),
            "seats": seats,
        }


def scene_of(table: Table, now: int) -> Scene:
    state, outcome = table.state, table.state.outcome
    playing = state.status is Status.PLAYING
    # A command that waited may read a turn which began after its own moment.
    time_left = min(max(state.turn_ends_at - now, 0), state.pace.turn_ms)
    placing_ends = hurrying.placing_ends_at(state)
    if state.options.is_slow and state.status is Status.PLACING:
        placing_ends = slow.deadline(state)
    place_by = seating.host_must_place_by(state)
    common: View = {
        "type": "state",
        "version": table.version,
        "status": state.status,
        "game": state.options.game,
        "mode": state.options.mode,
        "board": state.options.board,
        "turn_seconds": state.options.turn_seconds,
        "origin": state.options.origin,
        "private": state.options.private,
        "casual": state.is_casual,
        "capped": state.capped,
        "started": state.started_at is not None,
        "turn": state.turn,
        "remaining_ms": time_left if playing and not state.options.captain else None,
        "timed_out": turns.ran_out_for(state),
        "host_placing_ms": None if place_by is None else max(place_by - now, 0),
        "placing_ms": None if placing_ends is None else max(placing_ends - now, 0),
        "winner": outcome.winner if outcome else None,
        "ending": outcome.ending if outcome else None,
        "cause": outcome.cause if outcome else None,
        "refunded": table.refunded,
        "series": table.series,
        "rematch_offered_by": state.rematch_offered_by,
        "rematch_url": reverse("match", args=[table.rematch_code]) if table.rematch_code else None,
    }
    seats = [
        {**identity(table, side), "placed": state.is_ready(side), "connected": player.connected}
        for side, player in zip(SIDES, state.players, strict=False)
    ]
    own = state.shown_to_all()
    return Scene(state, now, common | own, _with(seats, own))


def record_of(table: Table) -> View:
    """All of a match that was begun and is over."""
    state, own = table.state, table.state.record()
    assert state.outcome is not None
    return {
        "game": state.options.game,
        "mode": state.options.mode,
        "board": state.options.board,
        "winner": state.outcome.winner,
        "ending": state.outcome.ending,
        "cause": state.outcome.cause,
        "refunded": table.refunded,
        **own,
        "seats": _with([identity(table, side) for side in SIDES], own),
    }


def _with(seats: list[View], own: View) -> list[View]:
    """With what the game's own view adds to each."""
    return [seat | more for seat, more in zip(seats, own.get("seats", ({}, {})), strict=False)]


def identity(table: Table, side: Side) -> View:
    person = table.people[side]
    if person is None:
        options = table.state.options
        seat = {"name": f"Computer ({table.computer})", "computer": table.computer, "points": None}
        name = name_of_captain(options.game, options.captain)
        return {**seat, "name": name, "captain": options.captain} if name else {**seat}
    return {
        "name": person.alias or person.name or "Deleted player",
        **({"alias": True} if person.alias else {}),
        **({"account": person.name} if person.alias and not table.event_code else {}),
        "deleted": person.name is None,
        "guest": person.is_temporary,
        "bot": person.is_bot,
        "points": person.points,
        "provisional": person.provisional,
        "points_change": person.points_change,
    }
