"""What an organiser does to one entrant."""

from core.clock import Moment
from events import names
from events.actions import entering, matches
from events.actions.change import in_charge
from events.formats import format_of
from events.models import Entrant
from events.refusals import (
    GoesByClassName,
    NameInUse,
    NoSuchEntrant,
)
from events.roster import Roster


def end_match(*, code: str, by: int, entrant_id: int, now: Moment) -> None:
    with in_charge(code, by) as roster:
        if pairing := roster.in_play.get(entrant_id):
            format_of(roster.event).end_games(roster, [pairing], now)


def rename(*, code: str, by: int, entrant_id: int, name: str) -> None:
    with in_charge(code, by, even_if_over=True) as roster:
        entrant = entrant_in(roster, entrant_id)
        if entrant.membership_id:
            raise GoesByClassName
        if names.key_of(name) != entrant.name_key and entering.is_in_use(roster.event, name):
            raise NameInUse
        entrant.name, entrant.name_key = name, names.key_of(name)
        entrant.save()
        matches.rename(entrant, name)
        roster.touch()


def remove(*, code: str, by: int, entrant_id: int, now: Moment) -> None:
    """They forfeit a match in play. Their results go on counting for their opponents."""
    with in_charge(code, by, even_if_over=True) as roster:
        if entrant_id not in roster.entrants:
            return
        if pairing := roster.in_play.get(entrant_id):
            format_of(roster.event).take_out(roster, pairing, now)
        gone = {"removed": True, "name_key": f"~{entrant_id}", "handover_pin": ""}
        Entrant.objects.filter(pk=entrant_id).update(**gone)
        roster.touch()


def entrant_in(roster: Roster, entrant_id: int) -> Entrant:
    if entrant_id not in roster.entrants or not roster.entrants[entrant_id].name:
        raise NoSuchEntrant
    return roster.entrants[entrant_id]
