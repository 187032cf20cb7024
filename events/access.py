"""Who may see an event, enter it and run it."""

from django.db.models import Exists, Q, QuerySet

from accounts.access import (
    PARTICIPANTS,
    WATCHERS,
    Audience,
    Viewer,
    Who,
    is_in_group,
    kept_in,
    leaders_of,
    may_meet,
    may_see,
    taught_by,
    who_is,
)
from accounts.models import Group, Membership, User
from accounts.refusals import ClassOnly, NotForPupils
from core.compiled import compiled
from events.models import Entrant, Event, EventQuerySet
from events.refusals import DoorLocked, ForItsClass, NoSuchEvent, NotTheOrganiser


def event_at(code: str, viewer: Viewer) -> Event:
    """Its code is the invitation to it, which shows its name and terms and nothing of who is in."""
    event = _with_its_organiser(code).first()
    if event and (may_see(viewer.id, event.organiser) or _is_in(event, viewer.id)):
        return event
    raise NoSuchEvent


@compiled
def _with_its_organiser(code: str) -> QuerySet[Event]:
    return Event.objects.select_related("organiser", "group").filter(code=code)


def listed_for(viewer_id: int, events: EventQuerySet) -> EventQuerySet:
    """Those that are open to all, which none is to a pupil who is kept in."""
    return events.filter(~Exists(kept_in().filter(pk=viewer_id)), private=False)


def may_watch(event: Event, viewer: Viewer) -> bool:
    """Its standings. A moderator may too, unless pupils are in it under their real names."""
    if not WATCHERS.admits(viewer.who):
        return False
    if not event.private or viewer.id == event.organiser_id or _is_in(event, viewer.id):
        return True
    if is_in_group(viewer.id, event.group_id):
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
    return user_id is not None and bool(_own_entrants(event.pk, user_id).first())


@compiled
def _own_entrants(event_id: int, user_id: int) -> QuerySet[Entrant, int]:
    own = Q(user=user_id) | Q(user__owner=user_id)
    return Entrant.objects.filter(own, event=event_id, removed=False).values_list("pk", flat=True)


def in_charge_of(event: Event) -> set[int]:
    return {event.organiser_id, *leaders_of(event.group_id)}


def groups_led_by(user_id: int) -> QuerySet[Group]:
    led = Membership.objects.leaders().filter(user=user_id).values("group")
    return Group.objects.filter(pk__in=led, closed_at=None, deleted_at=None)


def check_in_charge(event: Event, user_id: int) -> None:
    if user_id not in in_charge_of(event):
        watched(event.code, Viewer.of(User.objects.get(pk=user_id)))
        raise NotTheOrganiser


def check_may_organise(organiser: User, organisers: Audience) -> None:
    who = who_is(organiser)
    if who is Who.PUPIL:
        raise NotForPupils
    organisers.check(who)


def named_pupils(event: Event) -> QuerySet[Membership]:
    """Those who go by their real names in it: its group's or its organiser's, if it is private."""
    if not event.private:
        return Membership.objects.none()
    of_group = Membership.objects.pupils().filter(group=event.group_id)
    return of_group if event.group_id else taught_by(event.organiser_id)


def insiders(event: Event) -> set[int]:
    """Those who read its pupils' real names. Whoever else has the PIN reads the made-up ones."""
    of_group = Membership.objects.in_force().filter(group=event.group_id or 0).values_list("user")
    pupils = event.entrants.exclude(membership=None).values_list("user")
    return {event.organiser_id, *(user_id for (user_id,) in of_group.union(pupils))}


def kept_out_of(event: Event) -> QuerySet[User]:
    return kept_in().exclude(pk__in=named_pupils(event).values("user"))


def check_may_enter(event: Event, user: User | None, *, is_a_contest: bool) -> None:
    """No user is a visitor, who would become a guest."""
    if user:
        PARTICIPANTS.check(who_is(user))
    if user and user.is_pupil and kept_out_of(event).filter(pk=user.pk).exists():
        raise ClassOnly
    if not may_meet(user, event.organiser):
        raise DoorLocked
    is_closed = is_for_its_class(event, is_a_contest=is_a_contest)
    if is_closed and not is_in_group(user.pk if user else None, event.group_id):
        raise ForItsClass


def is_for_its_class(event: Event, *, is_a_contest: bool) -> bool:
    """No stranger plays in a class's own contest. A lesson is for whoever is in the room."""
    return bool(event.group and event.group.is_class and is_a_contest)


def plays_for_its_group(event: Event, user: User) -> bool:
    """A class's teachers may play in its events, but are not in its season."""
    places = Membership.objects.filter(group=event.group_id or 0, user=user)
    teachers = Q(role=Membership.Role.LEADER, group__kind=Group.Kind.CLASS)
    return event.group_id is not None and places.exclude(teachers).exists()


def called_to(event: Event) -> set[int]:
    """Its group's people, but for whoever was removed from it."""
    people = Membership.objects.in_force().filter(group=event.group_id or 0)
    removed = event.entrants.filter(removed=True).values("user")
    return set(people.exclude(user__in=removed).values_list("user", flat=True))
