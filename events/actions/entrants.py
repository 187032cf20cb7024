"""What an organiser does to one entrant."""

from events import names
from events.actions import entering, matches, running
from events.actions.change import in_charge
from events.field import Field
from events.models import Entrant, Kind
from events.refusals import (
    GoesByClassName,
    NameInUse,
    NoSuchEntrant,
)
from sockets.clock import Moment


def end_match(*, code: str, by: int, entrant_id: int, now: Moment) -> None:
    with in_charge(code, by) as field:
        if pairing := field.in_play.get(entrant_id):
            running.end_games(field, [pairing], now)


def rename(*, code: str, by: int, entrant_id: int, name: str) -> None:
    with in_charge(code, by, even_if_over=True) as field:
        entrant = entrant_in(field, entrant_id)
        if entrant.membership_id:
            raise GoesByClassName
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


def entrant_in(field: Field, entrant_id: int) -> Entrant:
    if entrant_id not in field.entrants or not field.entrants[entrant_id].name:
        raise NoSuchEntrant
    return field.entrants[entrant_id]
