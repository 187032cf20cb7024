"""What an organiser does. A control that is pressed twice does nothing the second time."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from functools import partial

from django.db import transaction

from accounts.models import Chat, User
from core.clock import Moment
from core.limits import Quota
from events import access, pins
from events.actions import entering, phases, running
from events.actions.change import changing, in_charge, read
from events.formats import format_of, formats
from events.models import MAX_ENTRANTS, Event, Phase, Status
from events.refusals import (
    EventNotOver,
    TooFewEntrants,
    TooManyEvents,
)
from matches.rules.options import MAIN_GAME

QUOTA = Quota("events", limit=20, seconds=60 * 60, refusal=TooManyEvents)
GUESTS_RACE_SIZE = 8
"""Joining is not limited by address, so an event that a guest makes is small."""


@dataclass(frozen=True, slots=True)
class Terms:
    name: str
    kind: str = "arena"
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
    game: str = MAIN_GAME


@transaction.atomic
def create(*, organiser: User, terms: Terms, now: Moment, address: str = "") -> Event:
    access.check_may_organise(organiser, terms.kind)
    QUOTA.spend(organiser.pk)
    event = Event.objects.create(
        **asdict(terms),
        organiser=organiser,
        pin=pins.unused(),
        address_digest=pins.digest_of(address),
        size=GUESTS_RACE_SIZE if organiser.temporary else MAX_ENTRANTS,
        created_at=now.wall,
    )
    with changing(event.code) as roster:
        roster.touch()
    return roster.event


def note_address(*, code: str, by: int, address: str) -> None:
    """An event is often made at home and run at school."""
    access.check_in_charge(read(code), by)
    Event.objects.unfinished().filter(code=code).update(address_digest=pins.digest_of(address))


def start(*, code: str, by: int, now: Moment) -> None:
    with in_charge(code, by) as roster:
        if roster.event.status == Status.WAITING:
            if len(roster.entrants) < format_of(roster.event).fewest_entrants:
                raise TooFewEntrants
            running.begin(roster, now)
            running.step(roster, now)


def skip_wait(*, code: str, by: int, now: Moment) -> None:
    with in_charge(code, by) as roster:
        event = roster.event
        if event.phase == Phase.COUNTDOWN and event.phase_ends_ms is not None:
            soonest = now.play + format_of(event).shortest_countdown_ms
            event.phase_ends_ms, event.on_hold = (
                min(max(event.phase_ends_ms, now.play), soonest),
                False,
            )
            roster.touch()
            running.step(roster, now)


def hold(*, code: str, by: int, now: Moment, is_held: bool = True) -> None:
    """Pause the pairing. Games in play, and an arena's clock, go on."""
    with in_charge(code, by) as roster:
        event = roster.event
        if event.on_hold and not is_held and event.phase == Phase.COUNTDOWN:
            event.phase_ends_ms = max(event.phase_ends_ms or 0, now.play + phases.FIRST_ROUND_MS)
        event.on_hold = is_held
        roster.touch()


def lock(*, code: str, by: int, now: Moment, is_locked: bool = True) -> None:
    with in_charge(code, by) as roster:
        roster.event.locked = is_locked
        roster.touch()


def end_round(*, code: str, by: int, now: Moment) -> None:
    with in_charge(code, by) as roster:
        if roster.event.phase == Phase.PLAY and format_of(roster.event).has_rounds:
            format_of(roster.event).end_round(roster, now)


def end(*, code: str, by: int | None, now: Moment) -> bool:
    """By nobody is for a moderator, or a deleted account. False if it was over already."""
    with in_charge(code, by, even_if_over=True) as roster:
        if roster.event.status != Status.OVER:
            running.finish(roster, now)
        return roster.has_changed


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
    with changing(code) as roster:
        roster.event.name = name
        roster.touch()


def run_again(*, code: str, by: int, now: Moment, kind: str = "") -> str:
    """The new event's code. Those who were in this one are in it, under the same names."""
    with in_charge(code, by, even_if_over=True) as roster:
        old = roster.event
        if old.status != Status.OVER:
            raise EventNotOver
        if not Event.objects.filter(code=old.next_code).exists():
            same = {each.name: getattr(old, each.name) for each in fields(Terms)}
            terms = replace(Terms(**same), starts_at=None)
            if kind and kind != old.kind:
                terms = replace(terms, kind=kind, **formats()[kind].usual_length(old.board))
            new = create(organiser=old.organiser, terms=terms, now=now)
            with changing(new.code) as again:
                for each in (
                    old.entrants.filter(removed=False, user__is_active=True)
                    .exclude(user__in=access.kept_out_of(new))
                    .select_related("user")
                    .order_by("pk")
                ):
                    entering.admit(again, each.user, each.name, now)
            old.next_code = new.code
            roster.touch()
        return old.next_code
