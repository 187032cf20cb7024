"""What an organiser does. A control that is pressed twice does nothing the second time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction

from accounts.models import Chat, User
from events import names, pins
from events.actions import entering, matches, running
from events.actions.change import changing
from events.field import Field
from events.models import MAX_ENTRANTS, Entrant, Event, Kind, Phase, Status
from events.refusals import (
    CannotHandOver,
    EventNotOver,
    EventOver,
    NameInUse,
    NoSuchEntrant,
    NotTheOrganiser,
    TooFewEntrants,
    TooManyEvents,
)
from sockets.clock import Moment
from sockets.limits import Quota

QUOTA = Quota("events", limit=20, seconds=60 * 60, refusal=TooManyEvents)
HANDOVER_LASTS = timedelta(minutes=10)
GUESTS_RACE_SIZE = 8
"""Joining is not limited by address, so an event that a guest makes is small."""


@dataclass(frozen=True, slots=True)
class Terms:
    name: str
    kind: str = Kind.ARENA
    minutes: int = 15
    rounds: int = 5
    board: str = "skirmish"
    mode: str = "classic"
    turn_seconds: int = 15
    difficulty: int = 2
    chat: str = Chat.PHRASES
    private: bool = True
    rated: bool = False
    starts_at: datetime | None = None
    bots: bool = False


def usual_length(kind: str, board: str) -> dict[str, Any]:
    """The minutes and rounds of an organiser who has chosen none."""
    minutes = {Kind.ARENA: 15, Kind.SWISS: 15 if board == "standard" else 6, Kind.RACE: 3}
    return {"minutes": minutes[Kind(kind)], "rounds": 3 if kind == Kind.RACE else 5}


@transaction.atomic
def create(*, organiser: User, terms: Terms, now: Moment, address: str = "") -> Event:
    QUOTA.spend(organiser.pk)
    event = Event.objects.create(
        **asdict(terms),
        organiser=organiser,
        pin=pins.unused(),
        address_digest=pins.digest_of(address),
        size=GUESTS_RACE_SIZE if organiser.temporary else MAX_ENTRANTS,
        created_at=now.wall,
    )
    with changing(event.code) as field:
        field.touch()
    return field.event


def note_address(*, event: Event, address: str) -> None:
    """An event is often made at home and run at school."""
    if event.address_digest != (digest := pins.digest_of(address)):
        Event.objects.unfinished().filter(pk=event.pk).update(address_digest=digest)


def start(*, code: str, by: int, now: Moment) -> None:
    with _in_charge(code, by) as field:
        if field.event.status == Status.WAITING:
            if field.event.kind == Kind.SWISS and len(field.entrants) < 2:
                raise TooFewEntrants
            running.begin(field, now)
            running.step(field, now)


def skip_wait(*, code: str, by: int, now: Moment) -> None:
    """A race still counts down, so that nobody is caught looking away."""
    with _in_charge(code, by) as field:
        event = field.event
        if event.phase == Phase.COUNTDOWN and event.phase_ends_ms is not None:
            soonest = now.play + (running.FIRST_ROUND_MS if event.kind == Kind.RACE else 0)
            event.phase_ends_ms, event.on_hold = (
                min(max(event.phase_ends_ms, now.play), soonest),
                False,
            )
            field.touch()
            running.step(field, now)


def hold(*, code: str, by: int, now: Moment, is_held: bool = True) -> None:
    """Pause the pairing. Games in play, and an arena's clock, go on."""
    with _in_charge(code, by) as field:
        event = field.event
        if event.on_hold and not is_held and event.phase == Phase.COUNTDOWN:
            event.phase_ends_ms = max(event.phase_ends_ms or 0, now.play + running.FIRST_ROUND_MS)
        event.on_hold = is_held
        field.touch()


def lock(*, code: str, by: int, now: Moment, is_locked: bool = True) -> None:
    with _in_charge(code, by) as field:
        field.event.locked = is_locked
        field.touch()


def end_round(*, code: str, by: int, now: Moment) -> None:
    with _in_charge(code, by) as field:
        if field.event.phase == Phase.PLAY and field.event.kind != Kind.ARENA:
            running.end_round(field, now)


def end(*, code: str, by: int | None, now: Moment) -> bool:
    """By nobody is for a moderator, or a deleted account. False if it was over already."""
    with _in_charge(code, by, even_if_over=True) as field:
        if field.event.status != Status.OVER:
            running.finish(field, now)
        return field.has_changed


CONTROLS: dict[str, Callable[..., object]] = {
    "start": start,
    "next": skip_wait,
    "pause": hold,
    "resume": partial(hold, is_held=False),
    "lock": lock,
    "unlock": partial(lock, is_locked=False),
    "end-round": end_round,
    "end": end,
}


def retitle(*, code: str, name: str) -> None:
    with changing(code) as field:
        field.event.name = name
        field.touch()


def run_again(*, code: str, by: int, now: Moment, kind: str = "") -> str:
    """The new event's code. Those who were in this one are in it, under the same names."""
    with _in_charge(code, by, even_if_over=True) as field:
        old = field.event
        if old.status != Status.OVER:
            raise EventNotOver
        if not Event.objects.filter(code=old.next_code).exists():
            same = {each.name: getattr(old, each.name) for each in fields(Terms)}
            terms = replace(Terms(**same), starts_at=None)
            if kind and kind != old.kind:
                terms = replace(terms, kind=kind, **usual_length(kind, old.board))
            new = create(organiser=old.organiser, terms=terms, now=now)
            with changing(new.code) as again:
                for each in (
                    old.entrants.filter(removed=False, user__is_active=True)
                    .select_related("user")
                    .order_by("pk")
                ):
                    entering.admit(again, each.user, each.name, now)
            old.next_code = new.code
            field.touch()
        return old.next_code


def end_match(*, code: str, by: int, entrant_id: int, now: Moment) -> None:
    with _in_charge(code, by) as field:
        if pairing := field.in_play.get(entrant_id):
            running.end_games(field, [pairing], now)


def rename(*, code: str, by: int, entrant_id: int, name: str) -> None:
    with _in_charge(code, by, even_if_over=True) as field:
        entrant = _entrant(field, entrant_id)
        if names.key_of(name) != entrant.name_key and entering.is_in_use(field.event, name):
            raise NameInUse
        entrant.name, entrant.name_key = name, names.key_of(name)
        entrant.save()
        matches.rename(entrant, name)
        field.touch()


def remove(*, code: str, by: int, entrant_id: int, now: Moment) -> None:
    """They forfeit a match in play. Their results go on counting for their opponents."""
    with _in_charge(code, by, even_if_over=True) as field:
        if (entrant := field.entrants.get(entrant_id)) is None:
            return
        if (pairing := field.in_play.get(entrant_id)) and field.event.kind == Kind.RACE:
            running.end_games(field, [pairing], now)
        elif pairing:
            matches.forfeit(field, pairing, entrant.user_id, now)
        gone = {"removed": True, "name_key": f"~{entrant_id}", "handover_pin": ""}
        Entrant.objects.filter(pk=entrant_id).update(**gone)
        field.touch()


def hand_over(*, code: str, by: int, entrant_id: int, now: Moment) -> str:
    """A PIN with which another device becomes this guest. Not for a stranger's older guest."""
    with _in_charge(code, by) as field:
        event, entrant = field.event, _entrant(field, entrant_id)
        is_own_guest = event.private or entrant.user.date_joined >= event.created_at
        if not (entrant.user.temporary and is_own_guest):
            raise CannotHandOver
        entrant.handover_pin = entrant.handover_pin or pins.unused()
        entrant.handover_until = now.wall + HANDOVER_LASTS
        entrant.save()
        return entrant.handover_pin


def forget(*, user: User, keeps_names: bool, now: Moment) -> None:
    """For an account that is being deleted. Its events end, and its name leaves all results."""
    for code in user.organised.unfinished().values_list("code", flat=True):
        end(code=code, by=None, now=now)
    for entrant in [] if keeps_names else user.entries.select_related("event"):
        with changing(entrant.event.code) as field:
            gone = {"name": "", "name_key": f"~{entrant.pk}", "paused": True, "blocked": []}
            Entrant.objects.filter(pk=entrant.pk).update(**gone)
            matches.rename(entrant, "")
            field.touch()


@contextmanager
def _in_charge(code: str, by: int | None, *, even_if_over: bool = False) -> Iterator[Field]:
    with changing(code) as field:
        if by not in (None, field.event.organiser_id):
            raise NotTheOrganiser
        if field.event.status == Status.OVER and not even_if_over:
            raise EventOver
        yield field


def _entrant(field: Field, entrant_id: int) -> Entrant:
    if entrant_id not in field.entrants or not field.entrants[entrant_id].name:
        raise NoSuchEntrant
    return field.entrants[entrant_id]
