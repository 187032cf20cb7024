"""Joining an event, and stepping out of it."""

from itertools import count

from accounts.access import Viewer, blocked_by, check_not_banned
from accounts.actions import guests
from accounts.models import User
from core.clock import Moment
from events import access, names
from events.actions.change import changing
from events.formats import format_of
from events.models import Event, Status
from events.refusals import (
    DoorLocked,
    EventFull,
    EventOver,
    NameInUse,
    Removed,
    TooLateToJoin,
)
from events.roster import Roster
from matches.rules.refusals import BotsOnly, PeopleOnly


def join(*, code: str, user: User | None, now: Moment, name: str = "") -> User:
    """No user is a visitor, who becomes a guest if there is room. Joining again ends a pause."""
    access.check_may_enter(access.event_at(code, Viewer.of(user)), user)
    with changing(code) as roster:
        event = roster.event
        if event.status == Status.OVER:
            raise EventOver
        if user and (entrant := event.entrants.filter(user=user).first()):
            if entrant.removed:
                raise Removed
            if entrant.paused:
                entrant.paused, entrant.free_since_ms = False, max(entrant.free_since_ms, now.play)
                entrant.save()
                roster.touch()
            return user
        check_open(event)
        check_kind(event, user)
        user = user or guests.create(at=now.wall)
        check_not_banned(user.pk, now.wall)
        admit(roster, user, name if user.temporary else "", now)
        return user


def check_open(event: Event) -> None:
    if event.status == Status.OVER:
        raise EventOver
    if event.locked:
        raise DoorLocked
    if event.headcount >= event.size:
        raise EventFull(limit=event.size)
    if not format_of(event).takes_newcomers(event):
        raise TooLateToJoin


def check_kind(event: Event, user: User | None) -> None:
    if event.bots != (user is not None and user.is_bot):
        raise BotsOnly if event.bots else PeopleOnly


def admit(roster: Roster, user: User, name: str, now: Moment) -> None:
    """With no `name` it is the player's own."""
    event = roster.event
    if name and is_in_use(event, name):
        raise NameInUse
    name = name or numbered_if_in_use(event, user.username)
    event.entrants.create(
        user=user,
        membership=access.named_pupils(event).filter(user=user).first() if user.is_pupil else None,
        name=name,
        name_key=names.key_of(name),
        blocked=sorted(blocked_by(user.pk)),
        free_since_ms=now.play,
    )
    roster.touch()


def is_in_use(event: Event, name: str) -> bool:
    key, present = names.key_of(name), event.entrants.filter(removed=False)
    of_pupils = present.exclude(membership=None).values_list("membership__name", flat=True)
    return present.filter(name_key=key).exists() or key in map(names.key_of, of_pupils)


def numbered_if_in_use(event: Event, name: str) -> str:
    numbered = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if not is_in_use(event, each))


def leave(*, code: str, user: User) -> None:
    """A pause. A game in play goes on."""
    access.event_at(code, Viewer.of(user))
    with changing(code) as roster:
        if roster.event.entrants.filter(user=user, paused=False).update(paused=True):
            roster.touch()


def give_up_device(*, code: str, user: User, now: Moment) -> bool:
    """A guest who has not played leaves the list, so a mistyped name does not stay. True if so."""
    leave(code=code, user=user)
    with changing(code) as roster:
        unplayed = roster.event.entrants.filter(
            user=user, user__temporary=True, removed=False, pairings=None
        )
        if roster.event.status != Status.OVER and unplayed.delete()[0]:
            roster.touch()
            if user.date_joined >= roster.event.created_at and not user.entries.exists():
                guests.give_up(guest_id=user.pk, at=now.wall)
        return roster.has_changed
