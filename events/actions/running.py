"""What an event does by itself. Each step is safe to repeat, and commits whole or not at all."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q

from core import sweeping
from core.clock import Moment
from events import access
from events.actions.change import changing
from events.formats import format_of
from events.models import NOTICE, Entrant, Event, Status
from events.refusals import NoSuchEvent
from events.roster import Roster
from push.actions import calls
from push.models import Call
from sockets import presence

LONGEST_RUN = timedelta(days=1)
UNUSED_KEPT = timedelta(days=30)


def advance_all(*, now: Moment) -> None:
    is_to_call = Q(called=False, starts_at__lte=now.wall + NOTICE)
    due = Event.objects.unfinished().filter(
        Q(status=Status.RUNNING) | Q(starts_at__lte=now.wall) | is_to_call
    )
    sweeping.each(
        list(due.values_list("code", flat=True)), lambda code: advance(code=code, now=now)
    )


def advance(*, code: str, now: Moment) -> None:
    """An event that is locked is skipped, and so is one that has gone."""
    with suppress(NoSuchEvent), changing(code, skip_locked=True) as roster:
        event = roster.event
        if event.status == Status.WAITING and event.starts_at:
            if event.starts_at <= now.wall:
                begin(roster, now)
            elif event.starts_at <= now.wall + NOTICE:
                _call_entrants(roster, now)
        step(roster, now)


def clear_unused(*, now: Moment) -> None:
    waiting = Event.objects.filter(status=Status.WAITING, starts_at=None)
    waiting.filter(created_at__lt=now.wall - UNUSED_KEPT).delete()


def begin(roster: Roster, now: Moment) -> None:
    event = roster.event
    _call_entrants(roster, now)
    event.status, event.started_at = Status.RUNNING, now.wall
    format_of(event).begin(roster, now)


def _call_entrants(roster: Roster, now: Moment) -> None:
    event = roster.event
    if not event.called:
        event.called = True
        roster.touch()
        calls.place(
            user_ids=[each.user_id for each in roster.entrants.values()],
            cause=Call.Cause.EVENT,
            url=event.get_absolute_url(),
            title=event.name,
            at=now.wall,
            until=now.wall + NOTICE,
        )


def step(roster: Roster, now: Moment) -> None:
    event = roster.event
    if event.status != Status.RUNNING:
        return
    assert event.started_at is not None
    _note_who_is_here(roster, now)
    format_of(event).collect(roster, now)
    if now.wall - event.started_at > LONGEST_RUN:
        finish(roster, now)
    else:
        format_of(event).step(roster, now)


def finish(roster: Roster, now: Moment) -> None:
    format_of(roster.event).finish(roster, now)


def _note_who_is_here(roster: Roster, now: Moment) -> None:
    """At the event, or at a game of its that counts as being there. Only a change is written."""
    visits = presence.current(now).filter(place=roster.event.place)
    if places := format_of(roster.event).places_in_play(roster):
        visits |= presence.expected_at(places)
    visits = visits.exclude(user_id__in=access.kept_out_of(roster.event))
    here = set(visits.values_list("user_id", flat=True))
    entrants = roster.entrants.values()
    came = [e.pk for e in entrants if e.user_id in here and e.absent_since_ms is not None]
    went = [e.pk for e in entrants if e.user_id not in here and e.absent_since_ms is None]
    if came or went:
        Entrant.objects.filter(pk__in=came).update(absent_since_ms=None)
        Entrant.objects.filter(pk__in=went).update(absent_since_ms=now.play)
        roster.touch()
