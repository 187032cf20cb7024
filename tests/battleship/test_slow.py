"""Matches of days a turn."""

import pytest

from accounts.models import Sanction
from battleship.actions.fleets import place
from battleship.rules.battle import Mode
from matches.actions import play, seats, sweeps, visits
from matches.refusals import TooManySlowMatches
from matches.rules.options import DAY_SECONDS as DAY
from matches.rules.options import Options
from matches.rules.refusals import CannotClaim, TooSoonToFreeSeat
from matches.rules.state import Cause, Ending, Status
from matches.table import read
from moderation.actions import departure, players
from tests.battleship.matches import FLEET, fire_next, quick_pair, seated, shooter_of, started
from tests.battleship.test_presence import on_a_server
from tests.events.room import Room
from tests.people import moderator

SLOW = {"mode": Mode.SALVO, "turn_seconds": 2 * DAY}


def under_way(host, guest, now):
    return started(host, guest, now, **SLOW)


def swept(code, now):
    sweeps.apply_due_deadlines(now=now)
    return read(code).state


@pytest.mark.parametrize(
    ("fields", "terms"),
    [
        ({"turn_days": " 7 "}, (Mode.SALVO, 7 * DAY)),
        ({"turn_days": 1, "mode": "classic", "turn_seconds": 9999}, (Mode.CLASSIC, DAY)),
        ({"turn_days": "", "mode": "classic", "turn_seconds": 30}, (Mode.CLASSIC, 30)),
        ({"turn_days": 8}, None),
        ({"turn_days": 0}, None),
    ],
)
def test_days_override_seconds_and_make_a_salvo(client, ana, fields, terms):
    client.force_login(ana)
    answer = client.post("/matches/new/", {"min_points": 0, "max_points": 4000, **fields})
    options = read(answer.url.split("/")[-2]).state.options if answer.status_code == 302 else None
    assert (options and (options.mode, options.turn_seconds)) == terms


def test_it_starts_once_both_have_placed_though_one_has_left(ana, biel, now):
    code = seated(ana, biel, now, **SLOW)
    host = on_a_server(code, ana.pk, now)
    place(code=code, user_id=ana.pk, ships=FLEET, now=now)
    visits.depart(visitor=host, now=now)
    with pytest.raises(TooSoonToFreeSeat):
        play.free_seat(code=code, user_id=ana.pk, now=now.after(DAY))
    placed = place(code=code, user_id=biel.pk, ships=FLEET, now=now.after(DAY))
    assert placed.table.state.turn_ends_at == now.after(3 * DAY).play


def test_one_that_nobody_joins_lapses_in_a_week(ana, now):
    code = seats.create(user_id=ana.pk, options=Options(**SLOW), now=now)
    assert swept(code, now.after(7 * DAY - 1)).status is Status.WAITING
    assert swept(code, now.after(7 * DAY)).outcome.cause is Cause.UNJOINED


def test_placing_has_one_turns_time_which_rearranging_does_not_renew(ana, biel, now):
    code = seated(ana, biel, now, **SLOW)
    for ships in (FLEET, ()):
        place(code=code, user_id=biel.pk, ships=ships, now=now.after(DAY))
    place(code=code, user_id=ana.pk, ships=FLEET, now=now.after(DAY))
    assert swept(code, now.after(2 * DAY - 1)).outcome is None
    outcome = swept(code, now.after(2 * DAY)).outcome
    assert (outcome.ending, outcome.cause) == (Ending.CANCELLED, Cause.UNPLACED)


@pytest.mark.parametrize(("shots", "moves_points"), [(0, False), (4, True)])
def test_nothing_can_be_claimed_and_a_turn_that_runs_out_loses(ana, biel, now, shots, moves_points):
    code = under_way(ana, biel, now)
    for _ in range(shots):
        fire_next(code, now)
    idler = read(code).state.turn
    waiter = read(code).state.players[idler.other].user_id
    on_a_server(code, waiter, now, heard=9 * DAY)
    with pytest.raises(CannotClaim):
        play.claim(code=code, user_id=waiter, now=now.after(2 * DAY - 1))
    outcome = swept(code, now.after(2 * DAY)).outcome
    assert (outcome.ending, outcome.winner) == (Ending.TIMEOUT, idler.other)
    assert ana.ledger.exists() is moves_points


def test_twenty_stand_beside_a_live_match_an_event_and_quick_pairing(ana, biel, carla, now):
    live = started(ana, biel, now)
    codes = [seats.create(user_id=ana.pk, options=Options(**SLOW), now=now) for _ in range(20)]
    with pytest.raises(TooManySlowMatches):
        seated(biel, ana, now, **SLOW)
    assert quick_pair(user_id=carla.pk, now=now, board=Options().board) not in codes
    seats.join(code=codes[0], user_id=carla.pk, now=now)
    assert carla.seats.filter(active=True).count() == 2
    play.withdraw(code=live, user_id=ana.pk, now=now)
    assert Room(now, ana, carla, kind="arena").start().opponent_of("ana") == "carla"
    assert not any(read(code).state.outcome for code in codes)


@pytest.mark.parametrize("cause", [Cause.BANNED, Cause.DELETED])
def test_a_ban_or_a_deletion_ends_them_all(ana, biel, carla, now, cause):
    codes = [under_way(ana, biel, now), under_way(carla, ana, now), started(ana, biel, now)]
    codes.append(seats.create(user_id=ana.pk, options=Options(**SLOW), now=now))
    if cause is Cause.DELETED:
        departure.delete_account(player=ana, now=now)
    else:
        ban = {"kind": Sanction.Kind.BAN, "reason": "Cheating", "lasts": None}
        players.sanction(moderator=moderator(), player=ana, now=now, **ban)
    assert {read(code).state.outcome.cause for code in codes} == {cause}


def test_your_turn_leads_from_the_most_pressing_match_to_the_next(client, ana, biel, now):
    codes = []
    for earlier in (now.after(-10), now.after(-30), now.after(-20)):
        codes.append(code := under_way(ana, biel, earlier))
        while shooter_of(code) != ana.pk:
            fire_next(code, earlier)
    client.force_login(ana)
    for code in (codes[1], codes[2], codes[0]):
        assert client.get("/your-turn/next/").url == f"/matches/{code}/"
        while shooter_of(code) == ana.pk:
            fire_next(code, now)
    assert client.get("/your-turn/next/").url == "/your-turn/"
    assert len(client.get("/your-turn/").context["their_turn"]) == 3


@pytest.mark.parametrize(("pace", "seconds"), [("live", 45), ("slow", 2 * 24 * 3600)])
def test_a_form_with_both_times_takes_the_one_of_its_pace(client, ana, pace, seconds):
    client.force_login(ana)
    terms = {"mode": "classic", "min_points": 0, "max_points": 4000, "pace": pace}
    client.post("/matches/new/", {**terms, "turn_seconds": 45, "turn_days": 2})
    assert ana.seats.get().match.turn_seconds == seconds
