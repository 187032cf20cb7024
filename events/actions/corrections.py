"""What happens to a player or a match elsewhere, and must reach the events that copied it.

Each locks events, so it comes first in its caller's transaction.
"""

from collections.abc import Callable, Collection
from datetime import datetime

from django.db.models import Q

from accounts.models import User
from accounts.names import replacing
from battleship.models import Match
from events import names
from events.actions import entering, matches, organising
from events.actions.change import changing
from events.field import Field
from events.models import MAX_NAME_LENGTH, Entrant, Event, Status
from events.rules.results import Outcome
from sockets.clock import Moment


def lock_orphans(*, organisers: Collection[User], back_at: datetime | None) -> list[str]:
    """The codes of their events that will have nobody in charge, if they are away until then."""
    events = Event.objects.unfinished().filter(organiser__in=organisers)
    if back_at:
        events = events.exclude(status=Status.WAITING, starts_at__gt=back_at)
    return list(events.select_for_update(no_key=True).order_by("pk").values_list("code", flat=True))


def void(*, match_code: str) -> None:
    """A match that is refunded scores nothing for either player."""
    of_match = Match.objects.filter(code=match_code).values("event_code")
    for code in Event.objects.filter(code__in=of_match).values_list("code", flat=True):
        with changing(code) as field:
            pairings = field.event.pairings.filter(game_code=match_code)
            pairings.update(outcome=Outcome.VOID, tries=0, hits=0)
            field.touch()


def rename(*, user: User, name: str) -> None:
    """In every event, whatever they were called there, as that may be the name at fault."""
    renamed = replacing([user.username], by=name)
    for code in _events_of(user):
        with changing(code) as field:
            _retitle(field, user, renamed)
            for entrant in field.event.entrants.filter(user=user).exclude(name=""):
                _rename(field, entrant, name)


def forget(*, user: User, unnamed: Callable[[str], str], keeps_names: bool, now: Moment) -> None:
    """For an account that is being deleted. Its events end, and its name leaves all results."""
    for code in user.organised.unfinished().values_list("code", flat=True):
        organising.end(code=code, by=None, now=now)
    for code in [] if keeps_names else _events_of(user):
        with changing(code) as field:
            _retitle(field, user, unnamed)
            for entrant in field.event.entrants.filter(user=user):
                gone = {"name": "", "name_key": f"~{entrant.pk}", "paused": True, "blocked": []}
                Entrant.objects.filter(pk=entrant.pk).update(**gone)
                matches.rename(entrant, "")
                field.touch()


def _events_of(user: User) -> list[str]:
    own = Q(pk__in=user.organised.values("pk").union(user.entries.values("event")))
    return list(Event.objects.filter(own).order_by("pk").values_list("code", flat=True))


def _retitle(field: Field, user: User, changed: Callable[[str], str]) -> None:
    """The form offers a title with its organiser's name in it."""
    event = field.event
    if event.organiser_id == user.pk and (title := changed(event.name)) != event.name:
        event.name = title[:MAX_NAME_LENGTH]
        field.touch()


def _rename(field: Field, entrant: Entrant, name: str) -> None:
    row = Entrant.objects.filter(pk=entrant.pk)
    row.update(name_key=f"~{entrant.pk}")  # Or the old name could keep out one that is like it.
    own = entering.numbered_if_in_use(field.event, name)
    row.update(name=own, **({} if entrant.removed else {"name_key": names.key_of(own)}))
    matches.rename(entrant, "" if own == name else own)
    field.touch()
