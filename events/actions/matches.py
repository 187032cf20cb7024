"""An event's matches: opening them, and copying their results."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from django.db.models import F

from accounts.models import User
from core import clock
from core.clock import Moment
from core.refusal import NotFound
from events import access
from events.actions import telling
from events.models import Entrant, Pairing
from events.roster import Roster
from events.rules import arena
from events.rules.results import Outcome, outcome_of
from matches.actions import play, rounds
from matches.actions.change import show_again
from matches.games import fitted
from matches.models import Seat
from matches.rules.options import DAY_SECONDS, Options, Origin
from matches.rules.refusals import MatchOver
from matches.rules.state import Cause, Ending

FORFEITS = (Ending.WITHDRAWAL, Ending.LEFT, Ending.IDLE, Ending.TIMEOUT)


def open_for(
    roster: Roster,
    pairs: Sequence[tuple[int, int]],
    users: dict[int, User],
    ends_by: int,
    now: Moment,
) -> None:
    """Within `rounds.free_to_sit`, which gave the `users`."""
    event, couples = roster.event, [(roster.entrants[a], roster.entrants[b]) for a, b in pairs]

    def alias_of(entrant: Entrant) -> str:
        return "" if entrant.name == users[entrant.user_id].username else entrant.name

    insiders = access.insiders(event)

    def in_class(*pair: Entrant) -> dict[int, int]:
        named = {each.user_id: each.membership_id for each in pair if each.membership_id}
        return named if all(each.user_id in insiders for each in pair) else {}

    codes = rounds.seat_round(
        bookings=[
            rounds.Booking(
                (users[a.user_id], users[b.user_id]),
                (alias_of(a), alias_of(b)),
                in_class(a, b),
            )
            for a, b in couples
        ],
        options=fitted(
            Options(
                event.mode,
                event.turn_days * DAY_SECONDS or event.turn_seconds,
                casual=not event.rated,
                private=event.private,
                origin=Origin.EVENT,
                board=event.board,
                game=event.game,
            )
        ),
        ends_by=ends_by,
        event_code=event.code,
        chat_limit=event.chat,
        now=now,
    )
    Pairing.objects.bulk_create(
        Pairing(
            event=event,
            round=event.round,
            entrant=own,
            opponent=other,
            went_first=own is first,
            game_code=code,
        )
        for (first, second), code in zip(couples, codes, strict=True)
        for own, other in ((first, second), (second, first))
    )
    if event.turn_days:
        telling.of_fixtures(event, codes, ends_by, now)
    roster.touch()


def collect(roster: Roster, now: Moment, *, benches: bool) -> None:
    """A pairing takes its result once, as it is in play only until then."""
    codes = {pairing.game_code for pairing in roster.in_play.values()}
    rows = Seat.objects.filter(match__code__in=codes).order_by("number").defer("setup")
    tables = defaultdict(list)
    for seat in rows.annotate(
        code=F("match__code"), ending=F("match__ending"), cause=F("match__cause")
    ):
        tables[seat.code].append(seat)
    finished, absent, benched = [], [], []
    for pairing in roster.in_play.values():
        if not (table := tables[pairing.game_code]):
            pairing.outcome = Outcome.VOID  # Cleared away, as it never started.
        elif not table[0].active:
            own, other = table if pairing.went_first else reversed(table)
            pairing.tries, pairing.hits = own.moves, own.score
            pairing.outcome = outcome_of(
                won=own.won,
                is_forfeit=own.ending in FORFEITS,
                is_draw=own.ending in (Ending.TIME, Ending.DRAWN),
                shots=own.moves,
                opponents_shots=other.moves,
            )
            if not own.won and (
                own.cause == Cause.AWAY or own.ending in (Ending.IDLE, Ending.LEFT)
            ):
                absent.append(pairing.entrant_id)
            if pairing.outcome == Outcome.FORFEITED and benches:
                benched.append(pairing.entrant_id)
        if pairing.outcome:
            finished.append(pairing)
    if not finished:
        return
    Pairing.objects.bulk_update(finished, ["outcome", "tries", "hits"])
    Entrant.objects.filter(pk__in=[each.entrant_id for each in finished]).update(
        free_since_ms=now.play
    )
    Entrant.objects.filter(pk__in=benched).update(
        benched=True, free_since_ms=now.play + arena.BENCH_MS
    )
    if not roster.event.turn_days:
        Entrant.objects.filter(pk__in=absent).update(paused=True)
    roster.touch()


def end_benchings(roster: Roster, now: Moment) -> None:
    entrants = roster.entrants.values()
    if served := [each.pk for each in entrants if each.benched and each.free_since_ms <= now.play]:
        Entrant.objects.filter(pk__in=served).update(benched=False)
        roster.touch()


def settle_unplayed(roster: Roster, outcomes: Iterable[tuple[int, int | None, Outcome]]) -> None:
    """For entrants who have no game in this round, each with whom they would have met."""
    event = roster.event
    Pairing.objects.bulk_create(
        Pairing(event=event, round=event.round, entrant_id=own, opponent_id=other, outcome=outcome)
        for own, other, outcome in outcomes
    )
    roster.touch()


def decide_as_they_stand(pairings: Iterable[Pairing], now: Moment) -> None:
    for code in sorted({pairing.game_code for pairing in pairings}):
        with suppress(NotFound):
            play.decide_as_it_stands(code=code, now=now)


def forfeit(pairing: Pairing, now: Moment) -> None:
    with suppress(NotFound, MatchOver):
        play.take_out(code=pairing.game_code, user_id=pairing.entrant.user_id, now=now)


def rename(entrant: Entrant, alias: str) -> None:
    codes = entrant.pairings.values("game_code")
    Seat.objects.filter(user=entrant.user_id, match__code__in=codes).update(alias=alias)
    latest = entrant.pairings.order_by("-pk").values_list("game_code", flat=True)[:1]
    show_again(list(latest), clock.now())
