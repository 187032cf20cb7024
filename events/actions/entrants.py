"""What an organiser does to one entrant."""

from datetime import timedelta

from events import names, pins
from events.actions import entering, matches, running
from events.actions.change import in_charge
from events.field import Field
from events.models import Entrant, Kind
from events.refusals import (
    CannotHandOver,
    NameInUse,
    NoSuchEntrant,
)
from sockets.clock import Moment

HANDOVER_LASTS = timedelta(minutes=10)


def end_match(*, code: str, by: int, entrant_id: int, now: Moment) -> None:
    with in_charge(code, by) as field:
        if pairing := field.in_play.get(entrant_id):
            running.end_games(field, [pairing], now)


def rename(*, code: str, by: int, entrant_id: int, name: str) -> None:
    with in_charge(code, by, even_if_over=True) as field:
        entrant = _entrant(field, entrant_id)
        if names.key_of(name) != entrant.name_key and entering.is_in_use(field.event, name):
            raise NameInUse
        entrant.name, entrant.name_key = name, names.key_of(name)
        entrant.save()
        matches.rename(entrant, name)
        field.touch()


def remove(*, code: str, by: int, entrant_id: int, now: Moment) -> None:
    """They forfeit a match in play. Their results go on counting for their opponents."""
    with in_charge(code, by, even_if_over=True) as field:
        if (entrant := field.entrants.get(entrant_id)) is None:
            return
        if (pairing := field.in_play.get(entrant_id)) and field.event.kind == Kind.RACE:
            running.end_games(field, [pairing], now)
        elif pairing:
            matches.forfeit(field, pairing, entrant.user_id, now)
        gone = {"removed": True, "name_key": f"~{entrant_id}", "handover_pin": ""}
        Entrant.objects.filter(pk=entrant_id).update(**gone)
        field.touch()


def hand_over(*, code: str, by: int, entrant_id: int, now: Moment) -> str:
    """A PIN with which another device becomes this guest. Not for a stranger's older guest."""
    with in_charge(code, by) as field:
        event, entrant = field.event, _entrant(field, entrant_id)
        is_own_guest = event.private or entrant.user.date_joined >= event.created_at
        if not (entrant.user.temporary and is_own_guest):
            raise CannotHandOver
        entrant.handover_pin = entrant.handover_pin or pins.unused()
        entrant.handover_until = now.wall + HANDOVER_LASTS
        entrant.save()
        return entrant.handover_pin


def _entrant(field: Field, entrant_id: int) -> Entrant:
    if entrant_id not in field.entrants or not field.entrants[entrant_id].name:
        raise NoSuchEntrant
    return field.entrants[entrant_id]
