"""The one way in which an event changes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from events import access, perspective
from events.field import Field
from events.models import Event, Status
from events.refusals import EventOver, NoSuchEvent
from sockets.publishing import publish


def read(code: str) -> Event:
    event = Event.objects.filter(code=code).first()
    if event is None:
        raise NoSuchEvent
    return event


@contextmanager
def changing(code: str, *, skip_locked: bool = False) -> Iterator[Field]:
    """If the block touches the field, the standings are worked out again and announced."""
    with transaction.atomic():
        rows = Event.objects.select_for_update(no_key=True, skip_locked=skip_locked)
        event = rows.defer("standings").filter(code=code).first()
        if event is None:
            raise NoSuchEvent
        field = Field(event)
        yield field
        if field.has_changed:
            event.standings = perspective.standings_of(field)
            event.headcount = len(event.standings)
            event.version += 1
            event.save()
            publish(event.place, "event", version=event.version)


@contextmanager
def in_charge(code: str, by: int | None, *, even_if_over: bool = False) -> Iterator[Field]:
    with changing(code) as field:
        if by is not None:
            access.check_in_charge(field.event, by)
        if field.event.status == Status.OVER and not even_if_over:
            raise EventOver
        yield field
