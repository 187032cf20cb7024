"""Who may see an event, enter it and run it."""

from django.db.models import Q, QuerySet

from accounts.access import (
    PARTICIPANTS,
    WATCHERS,
    Viewer,
    Who,
    is_kept_in,
    kept_in,
    may_meet,
    may_see,
    taught_by,
    who_is,
)
from accounts.models import Membership, User
from accounts.refusals import ClassOnly, NotForPupils
from events.formats import formats
from events.models import Event, EventQuerySet
from events.refusals import DoorLocked, NoSuchEvent, NotTheOrganiser


def event_at(code: str, viewer: Viewer) -> Event:
    """Its code is the invitation to it, which shows its name and terms and nothing of who is in."""
    event = Event.objects.select_related("organiser").filter(code=code).first()
    if event and (may_see(viewer.id, event.organiser) or _is_in(event, viewer.id)):
        return event
    raise NoSuchEvent


def listed_for(viewer: User | None, events: EventQuerySet) -> EventQuerySet:
    """Those that are open to all, which none is to a pupil who is kept in."""
    return events.none() if is_kept_in(viewer) else events.filter(private=False)


def may_watch(event: Event, viewer: Viewer) -> bool:
    """Its standings. A moderator may too, unless pupils are in it under their real names."""
    if not WATCHERS.admits(viewer.who):
        return False
    if not event.private or viewer.id == event.organiser_id or _is_in(event, viewer.id):
        return True
    has_pupils = event.entrants.filter(membership__isnull=False)
    return viewer.who is Who.MODERATOR and not has_pupils.exists()


def watched(code: str, viewer: Viewer) -> Event:
    event = event_at(code, viewer)
    if not may_watch(event, viewer):
        raise NoSuchEvent
    return event


def _is_in(event: Event, user_id: int | None) -> bool:
    """Or their bot is."""
    own = Q(user=user_id) | Q(user__owner=user_id)
    return user_id is not None and event.entrants.filter(own, removed=False).exists()


def check_in_charge(event: Event, user_id: int) -> None:
    if user_id != event.organiser_id:
        watched(event.code, Viewer.of(User.objects.get(pk=user_id)))
        raise NotTheOrganiser


def check_may_organise(organiser: User, kind: str) -> None:
    who = who_is(organiser)
    if who is Who.PUPIL:
        raise NotForPupils
    formats()[kind].organisers.check(who)


def named_pupils(event: Event) -> QuerySet[Membership]:
    """Those who go by their real names in it: the organiser's own, if it is private."""
    return taught_by(event.organiser_id) if event.private else Membership.objects.none()


def kept_out_of(event: Event) -> QuerySet[User]:
    return kept_in().exclude(pk__in=named_pupils(event).values("user"))


def check_may_enter(event: Event, user: User | None) -> None:
    """No user is a visitor, who would become a guest."""
    if user:
        PARTICIPANTS.check(who_is(user))
    if user and user.is_pupil and kept_out_of(event).filter(pk=user.pk).exists():
        raise ClassOnly
    if not may_meet(user, event.organiser):
        raise DoorLocked
