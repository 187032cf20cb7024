"""Joining an event, and stepping out of it."""

from itertools import count

from accounts.access import check_not_banned
from accounts.actions import account, guests
from accounts.models import User
from battleship.rules.refusals import BotsOnly, PeopleOnly
from events import names
from events.actions.change import changing
from events.field import Field
from events.models import Entrant, Event, Kind, Phase, Status
from events.refusals import (
    DoorLocked,
    EventFull,
    EventOver,
    NameInUse,
    Removed,
    TooLateToJoin,
    WrongPin,
)
from events.rules import swiss
from sockets.clock import Moment


def join(*, code: str, user: User | None, now: Moment, name: str = "") -> User:
    """No user is a visitor, who becomes a guest if there is room. Joining again ends a pause."""
    with changing(code) as field:
        event = field.event
        if event.status == Status.OVER:
            raise EventOver
        if user and (entrant := event.entrants.filter(user=user).first()):
            if entrant.removed:
                raise Removed
            if entrant.paused:
                entrant.paused, entrant.free_since_ms = False, max(entrant.free_since_ms, now.play)
                entrant.save()
                field.touch()
            return user
        check_open(event)
        check_kind(event, user)
        user = user or guests.create(at=now.wall)
        check_not_banned(user.pk, now.wall)
        admit(field, user, name if user.temporary else "", now)
        return user


def check_open(event: Event) -> None:
    if event.status == Status.OVER:
        raise EventOver
    if event.locked:
        raise DoorLocked
    if event.headcount >= event.size:
        raise EventFull(limit=event.size)
    is_late = event.kind == Kind.SWISS and not swiss.takes_newcomers(event.round, event.rounds)
    if is_late or event.phase == Phase.LAST_MATCHES:
        raise TooLateToJoin


def check_kind(event: Event, user: User | None) -> None:
    if event.bots != (user is not None and user.is_bot):
        raise BotsOnly if event.bots else PeopleOnly


def admit(field: Field, user: User, name: str, now: Moment) -> None:
    """With no `name` it is the player's own."""
    event = field.event
    if name and is_in_use(event, name):
        raise NameInUse
    name = name or numbered_if_in_use(event, user.username)
    event.entrants.create(
        user=user,
        name=name,
        name_key=names.key_of(name),
        blocked=list(user.blocks.values_list("blocked", flat=True)),
        free_since_ms=now.play,
    )
    field.touch()


def is_in_use(event: Event, name: str) -> bool:
    return event.entrants.filter(name_key=names.key_of(name)).exists()


def numbered_if_in_use(event: Event, name: str) -> str:
    numbered = (f"{name} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if not is_in_use(event, each))


def leave(*, code: str, user_id: int) -> None:
    """A pause. A game in play goes on."""
    with changing(code) as field:
        if field.event.entrants.filter(user=user_id, paused=False).update(paused=True):
            field.touch()


def give_up_device(*, code: str, user_id: int) -> None:
    """A guest who has not played leaves no trace, so a mistyped name does not stay on the list."""
    with changing(code) as field:
        unplayed = field.event.entrants.filter(
            user=user_id, user__temporary=True, removed=False, pairings=None
        )
        if field.event.status != Status.OVER and unplayed.delete()[0]:
            field.touch()
    leave(code=code, user_id=user_id)


def take_over(*, entrant: Entrant, now: Moment) -> User:
    """Use up the PIN of a guest's place. The device that had it is signed out."""
    with changing(entrant.event.code):
        place = Entrant.objects.filter(pk=entrant.pk, handover_pin=entrant.handover_pin)
        if not place.filter(user__temporary=True, user__is_active=True).update(handover_pin=""):
            raise WrongPin
        check_not_banned(entrant.user_id, now.wall)
        account.end_sessions(user=entrant.user)
    return entrant.user
