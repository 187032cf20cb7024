"""The one way in which an event changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from events import access, perspective
from events.models import Event, Status
from events.refusals import EventOver, NoSuchEvent
from events.roster import Roster
from sockets.publishing import publish


def read(code: str) -> Event:
    event = Event.objects.filter(code=code).first()
    if event is None:
        raise NoSuchEvent
    return event


@contextmanager
def changing(code: str, *, skip_locked: bool = False) -> Iterator[Roster]:
    """If the block touches the roster, the standings are worked out again and announced."""
    with transaction.atomic():
        rows = Event.objects.select_for_update(no_key=True, skip_locked=skip_locked)
        event = rows.defer("standings").filter(code=code).first()
        if event is None:
            raise NoSuchEvent
        roster = Roster(event)
        yield roster
        if roster.has_changed:
            event.standings = perspective.standings_of(roster)
            event.headcount = len(event.standings)
            event.version += 1
            event.save()
            publish(event.place, "event", version=event.version)


@contextmanager
def in_charge(code: str, by: int | None, *, even_if_over: bool = False) -> Iterator[Roster]:
    with changing(code) as roster:
        if by is not None:
            access.check_in_charge(roster.event, by)
        if roster.event.status == Status.OVER and not even_if_over:
            raise EventOver
        yield roster
