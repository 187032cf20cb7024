"""What an event does by itself. Each step is safe to repeat, and commits whole or not at all."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q

from battleship.actions import rounds
from core import sweeping
from core.clock import Moment
from events import access
from events.actions import matches, puzzles
from events.actions.change import changing
from events.models import NOTICE, Entrant, Event, Kind, Pairing, Phase, Status
from events.refusals import NoSuchEvent
from events.roster import Roster
from events.rules import arena, race, swiss
from events.rules.results import Outcome
from push.actions import calls
from push.models import Call
from sockets import leases, presence
from trencadis.actions import races
from trencadis.models import PLACE as PUZZLE_PLACE

FIRST_ROUND_MS = 3_000
RELOAD_MS = 3_000
"""Somebody who has been gone for less than this is paired in a round all the same."""
RACER_AWAITED_MS = 10_000
EMPTY_ROOM_MS = 2 * 60_000
"""How long a round waits for enough entrants to be there, before the event ends."""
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
    if event.kind == Kind.ARENA:
        _enter(roster, Phase.PLAY, event.minutes * 60_000, now)
    else:
        _enter(
            roster,
            Phase.COUNTDOWN,
            race.COUNTDOWN_MS if event.kind == Kind.RACE else FIRST_ROUND_MS,
            now,
        )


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
    (puzzles if event.kind == Kind.RACE else matches).collect(roster, now)
    if now.wall - event.started_at > LONGEST_RUN:
        finish(roster, now)
    else:
        {Kind.ARENA: _arena, Kind.SWISS: _swiss, Kind.RACE: _race}[Kind(event.kind)](roster, now)


def end_games(roster: Roster, pairings: list[Pairing], now: Moment) -> None:
    (puzzles.stop if roster.event.kind == Kind.RACE else matches.decide_on_hits)(
        roster, pairings, now
    )


def end_round(roster: Roster, now: Moment) -> None:
    event = roster.event
    end_games(roster, list(roster.in_play.values()), now)
    if event.round >= event.rounds:
        finish(roster, now)
    else:
        rules = race if event.kind == Kind.RACE else swiss
        _enter(roster, Phase.COUNTDOWN, rules.BETWEEN_ROUNDS_MS, now)


def finish(roster: Roster, now: Moment) -> None:
    event = roster.event
    end_games(roster, list(roster.in_play.values()), now)
    event.status, event.ended_at, event.phase, event.phase_ends_ms = Status.OVER, now.wall, "", None
    event.address_digest = ""
    event.entrants.exclude(handover_pin="").update(handover_pin="")
    if event.kind == Kind.RACE:
        races.unseal(codes=list(event.pairings.values_list("game_code", flat=True)))
    roster.touch()


def _arena(roster: Roster, now: Moment) -> None:
    event = roster.event
    assert event.phase_ends_ms is not None
    if event.phase == Phase.PLAY and event.phase_ends_ms <= now.play:
        event.phase, event.phase_ends_ms = (
            Phase.LAST_MATCHES,
            event.phase_ends_ms + arena.LAST_MATCHES_MS,
        )
        roster.touch()
    if event.phase == Phase.LAST_MATCHES:
        if not roster.in_play:
            finish(roster, now)
        return
    if served := [
        e.pk for e in roster.entrants.values() if e.benched and e.free_since_ms <= now.play
    ]:
        Entrant.objects.filter(pk__in=served).update(benched=False)
        roster.touch()
    free = [each for each in _ready(roster, now, 0) if not each.benched]
    if event.on_hold or len(free) < 2:
        return
    with rounds.free_to_sit(user_ids=[each.user_id for each in free], now=now) as users:
        if pairs := arena.pair(roster.rivals(e for e in free if e.user_id in users), now.play):
            matches.open_for(roster, pairs, users, event.phase_ends_ms + arena.LAST_MATCHES_MS, now)


def _swiss(roster: Roster, now: Moment) -> None:
    event = roster.event
    if event.phase == Phase.PLAY:
        if not roster.in_play:
            end_round(roster, now)
            if event.status != Status.OVER and not swiss.can_go_on(
                roster.rivals(roster.entrants.values())
            ):
                finish(roster, now)
        return
    if not _is_round_due(roster, now):
        return
    ready = _ready(roster, now, RELOAD_MS)
    with rounds.free_to_sit(user_ids=[each.user_id for each in ready], now=now) as users:
        drawn = swiss.pair(roster.rivals(each for each in ready if each.user_id in users))
        if not drawn.pairs:
            _give_up_in_time(roster, now)
            return
        event.round += 1
        _enter(roster, Phase.PLAY, event.minutes * 60_000, now)
        matches.open_for(roster, drawn.pairs, users, now.play + event.minutes * 60_000, now)
    if drawn.bye:
        event.pairings.create(round=event.round, entrant_id=drawn.bye, outcome=Outcome.BYE)
        roster.touch()


def _race(roster: Roster, now: Moment) -> None:
    event = roster.event
    if event.phase == Phase.COUNTDOWN:
        if not _is_round_due(roster, now):
            return
        if not _ready(roster, now, RELOAD_MS):
            _give_up_in_time(roster, now)
            return
        event.round += 1
        event.opening, event.solution = races.draw(event.difficulty)
        _enter(roster, Phase.PLAY, event.minutes * 60_000, now)
    assert event.phase_ends_ms is not None
    if now.play < event.phase_ends_ms:
        puzzles.hand_out(roster, _ready(roster, now, RELOAD_MS), now)
    racing = (roster.entrants[each] for each in roster.in_play if each in roster.entrants)
    if event.phase_ends_ms <= now.play or not any(
        _is_here(e, now, RACER_AWAITED_MS) for e in racing
    ):
        end_round(roster, now)


def _enter(roster: Roster, phase: Phase, lasts_ms: int, now: Moment) -> None:
    event = roster.event
    event.phase, event.phase_began_ms, event.phase_ends_ms = phase, now.play, now.play + lasts_ms
    roster.touch()


def _is_round_due(roster: Roster, now: Moment) -> bool:
    """It waits a while for absent entrants whom a server may be keeping out."""
    overdue_ms = now.play - (roster.event.phase_ends_ms or 0)
    if roster.event.on_hold or overdue_ms < 0:
        return False
    is_missed = any(
        not e.paused and e.absent_since_ms is not None for e in roster.entrants.values()
    )
    return not (is_missed and overdue_ms < presence.AWAITED_MS and leases.may_have_kept_out(now))


def _give_up_in_time(roster: Roster, now: Moment) -> None:
    if (roster.event.phase_ends_ms or 0) + EMPTY_ROOM_MS <= now.play:
        finish(roster, now)


def _ready(roster: Roster, now: Moment, grace_ms: int) -> list[Entrant]:
    return [
        each
        for each in roster.entrants.values()
        if not each.paused and each.pk not in roster.in_play and _is_here(each, now, grace_ms)
    ]


def _is_here(entrant: Entrant, now: Moment, grace_ms: int) -> bool:
    return entrant.absent_since_ms is None or now.play - entrant.absent_since_ms < grace_ms


def _note_who_is_here(roster: Roster, now: Moment) -> None:
    """At the event, or at their puzzle in it. Only a change is written."""
    visits = presence.current(now).filter(place=roster.event.place)
    if roster.event.kind == Kind.RACE:
        games = [f"{PUZZLE_PLACE}{each.game_code}" for each in roster.in_play.values()]
        visits |= presence.expected_at(games)
    visits = visits.exclude(user_id__in=access.kept_out_of(roster.event))
    here = set(visits.values_list("user_id", flat=True))
    entrants = roster.entrants.values()
    came = [e.pk for e in entrants if e.user_id in here and e.absent_since_ms is not None]
    went = [e.pk for e in entrants if e.user_id not in here and e.absent_since_ms is None]
    if came or went:
        Entrant.objects.filter(pk__in=came).update(absent_since_ms=None)
        Entrant.objects.filter(pk__in=went).update(absent_since_ms=now.play)
        roster.touch()
