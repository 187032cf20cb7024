"""The one way in which an event changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from core.compiled import compiled
from events import access, perspective
from events.actions import telling
from events.formats import format_of
from events.models import Event, Status
from events.refusals import EventOver, NoSuchEvent
from events.roster import Roster
from sockets.publishing import publish


@compiled
def _coded(code: str) -> QuerySet[Event]:
    return Event.objects.filter(code=code)


def read(code: str) -> Event:
    event = _coded(code).first()
    if event is None:
        raise NoSuchEvent
    return event


@contextmanager
def changing(code: str, *, skip_locked: bool = False, by: int | None = None) -> Iterator[Roster]:
    """If the block touches the roster, the standings are worked out again and announced."""
    with transaction.atomic():
        rows = Event.objects.select_for_update(no_key=True, skip_locked=skip_locked)
        event = rows.defer("standings").filter(code=code).first()
        if event is None:
            raise NoSuchEvent
        roster, title, was_over = Roster(event), event.name, event.ended_at
        yield roster
        if roster.has_changed:
            event.standings = perspective.standings_of(roster)
            event.headcount = len(event.standings)
            event.version += 1
            event.save()
            if event.name != title:
                telling.of_a_new_title(event)
            if event.ended_at and not was_over:
                telling.of_the_end(event, has_places=format_of(event).is_a_contest, by=by)
            publish(event.place, "event", version=event.version)


@contextmanager
def in_charge(code: str, by: int | None, *, even_if_over: bool = False) -> Iterator[Roster]:
    with changing(code, by=by) as roster:
        if by is not None:
            access.check_in_charge(roster.event, by)
        if roster.event.status == Status.OVER and not even_if_over:
            raise EventOver
        yield roster
