"""What an organiser does. A control that is pressed twice does nothing the second time."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime, time, timedelta
from functools import partial

from django.db import transaction

from accounts.models import Chat, User
from core.clock import Moment
from core.limits import Quota
from events import access, pins, refusals
from events.actions import entering, phases, running, telling
from events.actions.change import changing, in_charge, read
from events.formats import format_of, formats
from events.models import Event, Phase, Status
from events.rules import weeks
from matches.rules.options import MAIN_GAME

QUOTA = Quota("events", limit=20, seconds=60 * 60, refusal=refusals.TooManyEvents)
FURTHEST_START = timedelta(days=90)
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
    turn_days: int = 0
    round_days: int = 0
    difficulty: int = 2
    chat: str = Chat.PHRASES
    private: bool = True
    rated: bool = False
    starts_at: datetime | None = None
    weekly_at: time | None = None
    zone: str = ""
    bots: bool = False
    game: str = MAIN_GAME
    group_id: int | None = None


@transaction.atomic
def create(*, organiser: User, terms: Terms, now: Moment, address: str = "") -> Event:
    access.check_may_organise(organiser, formats()[terms.kind].organisers)
    if terms.group_id:
        if (group := access.groups_led_by(organiser.pk).filter(pk=terms.group_id).first()) is None:
            raise refusals.NotYourGroup
        terms = replace(terms, private=terms.private or group.is_class)
    QUOTA.spend(organiser.pk)
    return store(terms, organiser, now, address_digest=pins.digest_of(address))


def terms_of(event: Event) -> Terms:
    return Terms(**{each.name: getattr(event, each.name) for each in fields(Terms)})


def store(terms: Terms, organiser: User, now: Moment, **more: object) -> Event:
    event = Event.objects.create(
        **asdict(terms) | more,
        organiser=organiser,
        pin=pins.unused(),
        size=GUESTS_RACE_SIZE if organiser.temporary else formats()[terms.kind].most_entrants,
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
            if len(roster.entrants) < (fewest := format_of(roster.event).fewest_entrants):
                raise refusals.TooFewEntrants(count=fewest)
            running.begin(roster, now)
            running.step(roster, now)


def skip_wait(*, code: str, by: int, now: Moment) -> None:
    with in_charge(code, by) as roster:
        if roster.event.status == Status.RUNNING:
            format_of(roster.event).go_on(roster, now)
            running.step(roster, now)


def skip_week(*, code: str, by: int, now: Moment) -> None:
    """Whoever has entered stays in, for the week after."""
    with in_charge(code, by) as roster:
        event = roster.event
        if event.status != Status.WAITING or not (event.weekly_at and event.starts_at):
            raise refusals.NotWeekly
        later = weeks.next_after(event.starts_at, at=event.weekly_at, zone=event.zone, now=now.wall)
        if later - now.wall <= FURTHEST_START:
            event.starts_at, event.called = later, False
            telling.of_a_skipped_week(roster, now, by)
            roster.touch()


def stop_repeating(*, code: str, by: int, now: Moment) -> None:
    with in_charge(code, by) as roster:
        roster.event.weekly_at = None
        roster.touch()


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
        if by is None or roster.event.status == Status.WAITING:
            roster.event.weekly_at = None
        if roster.event.status != Status.OVER:
            running.finish(roster, now)
        return roster.has_changed


CONTROLS: dict[str, Callable[..., object]] = {
    "start": start,
    "next": skip_wait,
    "skip": skip_week,
    "stop-repeating": stop_repeating,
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
            raise refusals.EventNotOver
        if not Event.objects.filter(code=old.next_code).exists():
            terms = replace(terms_of(old), starts_at=None, weekly_at=None)
            kind = kind or (old.kind if format_of(old).is_a_contest else "arena")
            if kind != old.kind:
                usual = formats()[kind].usual_length(old.board)
                terms = replace(terms, kind=kind, turn_days=0, round_days=0, **usual)
            if old.headcount > (most := formats()[kind].most_entrants):
                raise refusals.EventFull(limit=most)
            new = create(organiser=old.organiser, terms=terms, now=now)
            staying = old.entrants.filter(removed=False, user__is_active=True)
            staying = staying.exclude(user__in=access.kept_out_of(new))
            if access.is_for_its_class(new, is_a_contest=True):
                staying = staying.filter(user__in=access.insiders(new))
            with changing(new.code) as again:
                for each in staying.select_related("user").order_by("pk"):
                    entering.admit(again, each.user, each.name, now)
            old.next_code = new.code
            roster.touch()
        return old.next_code
