"""Joining an event, and stepping out of it."""

from datetime import timedelta
from itertools import count

from accounts.access import Viewer, blocked_by, check_not_banned
from accounts.actions import guests
from accounts.models import User
from core.clock import Moment
from events import access, names, pins, refusals
from events.actions.change import changing
from events.formats import format_of
from events.models import Event, Status
from events.roster import Roster
from matches.rules.refusals import BotsOnly, PeopleOnly

SECOND_PRESS = timedelta(minutes=10)


def join(*, code: str, user: User | None, now: Moment, name: str = "", browser: str = "") -> User:
    """No user is a visitor, who becomes a guest if there is room. Joining again ends a pause.

    `browser` is a secret of theirs, by which a visitor who presses Join twice is known.
    """
    found = access.event_at(code, Viewer.of(user))
    access.check_may_enter(found, user, is_a_contest=format_of(found).is_a_contest)
    with changing(code) as roster:
        event = roster.event
        if event.status == Status.OVER:
            raise refusals.EventOver
        digest = pins.digest_of(browser) if browser and name and user is None else ""
        if digest and (twin := _just_joined(event, digest, name, now)):
            user = twin
        if user and (entrant := event.entrants.filter(user=user).first()):
            if entrant.removed:
                raise refusals.Removed
            if entrant.paused:
                entrant.paused, entrant.free_since_ms = False, max(entrant.free_since_ms, now.play)
                entrant.save()
                roster.touch()
            return user
        check_open(event)
        check_kind(event, user)
        user = user or guests.create(at=now.wall)
        check_not_banned(user.pk, now.wall)
        admit(roster, user, name if user.temporary else "", now, browser_digest=digest)
        return user


def _just_joined(event: Event, digest: str, name: str, now: Moment) -> User | None:
    entered = event.entrants.filter(browser_digest=digest, name=name).values("user")
    new_guests = User.objects.filter(temporary=True, date_joined__gt=now.wall - SECOND_PRESS)
    return new_guests.filter(pk__in=entered, is_active=True).first()


def check_open(event: Event) -> None:
    if event.status == Status.OVER:
        raise refusals.EventOver
    if event.locked:
        raise refusals.DoorLocked
    if event.headcount >= event.size:
        raise refusals.EventFull(limit=event.size)
    if not format_of(event).takes_newcomers(event):
        raise refusals.TooLateToJoin


def check_kind(event: Event, user: User | None) -> None:
    if event.bots != (user is not None and user.is_bot):
        raise BotsOnly if event.bots else PeopleOnly


def admit(roster: Roster, user: User, name: str, now: Moment, browser_digest: str = "") -> None:
    """With no `name` it is the player's own."""
    event = roster.event
    if name and is_in_use(event, name):
        raise refusals.NameInUse
    event.entrants.create(
        user=user,
        membership=access.named_pupils(event).filter(user=user).first() if user.is_pupil else None,
        of_group=access.plays_for_its_group(event, user),
        name=name or numbered_if_in_use(event, user.username),
        browser_digest=browser_digest,
        blocked=sorted(blocked_by(user.pk)),
        free_since_ms=now.play,
    )
    roster.touch()


def is_in_use(event: Event, name: str, but_for: int = 0) -> bool:
    others = event.entrants.filter(removed=False).exclude(pk=but_for)
    taken = others.values_list("name", flat=True)
    return any(names.are_alike(name, each) for each in taken if each)


def numbered_if_in_use(event: Event, name: str, but_for: int = 0) -> str:
    numbered = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if not is_in_use(event, each, but_for))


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
