"""Deadlines before the start, seating a pair, and players whom a server has failed."""

import time
from uuid import uuid4

import pytest
from django.db import connection

from battleship.actions.fleets import place
from matches.actions import play, seats, sitting, sweeps, visits
from matches.refusals import AlreadyInAMatch, KeptApart, OpponentUnavailable
from matches.rules.options import Options, Origin
from matches.rules.refusals import AlreadyStarted
from matches.rules.state import Cause, Ending, Status
from matches.table import read
from sockets import leases, presence
from sockets.models import Lease, Visit
from tests.battleship.matches import FLEET, conceded, seated, shooter_of, started


def on_a_server(code, user_id, now, heard=0, expires=10**6):
    """A visit through a server that has heard, and holds its lease, up to some seconds from now."""
    terms = {"heard_ms": now.after(heard).play, "expires_ms": now.after(expires).play}
    lease = Lease.objects.create(pk=uuid4(), **terms)
    visitor = visits.Visitor(uuid4(), code, user_id)
    visits.arrive(visitor=visitor, now=now, lease=lease.pk)
    return visitor


def swept(code, now):
    visits.expire(now=now)
    sweeps.apply_due_deadlines(now=now)
    return read(code).state


@pytest.mark.parametrize(("guest_places_at", "deadline"), [(10, 120), (110, 140), (500, 530)])
def test_a_connected_host_who_never_places_has_a_deadline(
    ana, biel, now, guest_places_at, deadline
):
    code = seated(ana, biel, now)
    on_a_server(code, ana.pk, now, heard=999)
    place(code=code, user_id=biel.pk, ships=FLEET, now=now.after(guest_places_at))
    assert swept(code, now.after(deadline - 1)).outcome is None
    outcome = swept(code, now.after(deadline)).outcome
    assert (outcome.ending, outcome.cause) == (Ending.CANCELLED, Cause.UNPLACED)


def test_the_seat_of_a_guest_who_placed_and_left_can_be_freed(ana, biel, now):
    code = seated(ana, biel, now, origin=Origin.PAIRING)
    on_a_server(code, ana.pk, now, heard=999)
    guest = on_a_server(code, biel.pk, now)
    place(code=code, user_id=biel.pk, ships=FLEET, now=now)
    visits.depart(visitor=guest, now=now)
    assert place(code=code, user_id=ana.pk, ships=FLEET, now=now).table.state.turn is None
    freed = play.free_seat(code=code, user_id=ana.pk, now=now.after(120))
    assert freed.table.state.status is Status.WAITING


def test_leave_that_arrives_after_the_start_does_not_lose_the_match(ana, biel, now):
    code = started(ana, biel, now)
    with pytest.raises(AlreadyStarted):
        play.withdraw(code=code, user_id=biel.pk, saw_started=False, now=now)


def test_a_turn_passes_only_once_its_players_server_has_heard_past_it(ana, biel, now):
    code = started(ana, biel, now)
    first = read(code).state.turn
    on_a_server(code, shooter_of(code), now, heard=29)
    assert swept(code, now.after(31)).turn is first
    Lease.objects.update(heard_ms=now.after(30).play)
    assert swept(code, now.after(31)).turn is first.other


def test_a_player_whose_server_died_is_awaited_and_then_not_for_ever(ana, biel, now):
    code = started(ana, biel, now, turn_seconds=5)
    first = read(code).state.turn
    on_a_server(code, shooter_of(code), now, expires=5)
    battle = swept(code, now.after(6))
    assert (battle.turn, battle.players[first].connected) == (first, False)
    assert swept(code, now.after(presence.AWAITED_MS / 1000 - 1)).turn is first
    assert swept(code, now.after(presence.AWAITED_MS / 1000 + 1)).turn is first.other
    assert not Visit.objects.exists()


def test_time_given_back_does_not_void_a_shot_that_is_on_its_way(ana, biel, now):
    code = started(ana, biel, now)
    chosen_on, shooter = read(code).version, shooter_of(code)
    on_a_server(code, shooter, now, heard=25, expires=30)
    later = now.after(31)
    assert swept(code, later).turn_ends_at == later.after(20).play
    play.move(code=code, user_id=shooter, what=FLEET[0].at, chosen_on=chosen_on, now=later)


def test_seating_a_pair_tells_only_the_one_who_asked_why_they_cannot_sit(ana, biel, carla, now):
    def seat(guest, **more):
        return seats.seat_pair(
            host_id=ana.pk, joiner_id=guest.pk, options=Options(), now=now, **more
        )

    ana.blocks.create(blocked=carla)
    with pytest.raises(KeptApart):
        seat(carla)
    waiting = seats.create(user_id=biel.pk, options=Options(), now=now)
    assert [player.user_id for player in read(seat(biel)).state.players] == [ana.pk, biel.pk]
    assert read(waiting).state.status is Status.OVER
    with pytest.raises(AlreadyInAMatch):
        seat(carla, asked_by=ana.pk)
    with pytest.raises(OpponentUnavailable):
        seat(carla, asked_by=carla.pk)


def test_a_player_who_is_being_deleted_delays_nobody_elses_seat(live):
    leaver, host, guest = (live.player() for _ in range(3))
    with sitting.holding(leaver.user.pk):
        code = host.create_match()
        assert guest.follow(f"/matches/{code}/join/") == code
        assert live.player().follow("/matches/quick/")


def test_an_open_socket_writes_nothing_while_it_stays(live):
    player = live.player()
    code = player.create_match()
    player.at_match(code)

    def row_version():
        with connection.cursor() as cursor:
            cursor.execute("SELECT ctid FROM sockets_visit WHERE place = %s", [f"match.{code}"])
            return cursor.fetchall()

    before = row_version()
    live.skip(60)
    assert row_version() == before != []
    assert read(code).state.players[0].connected


@pytest.mark.parametrize(("maker_leaves", "lapses_at"), [(False, 120), (True, 10)])
def test_a_rematch_offer_outlives_a_reload_but_does_not_wait_for_ever(
    ana, biel, now, maker_leaves, lapses_at
):
    code = conceded(ana, biel, now)
    maker = on_a_server(code, ana.pk, now, heard=999)
    seats.rematch(code=code, user_id=ana.pk, now=now)
    if maker_leaves:
        visits.depart(visitor=maker, now=now)
    assert swept(code, now.after(lapses_at - 1)).rematch_offered_by is not None
    assert swept(code, now.after(lapses_at)).rematch_offered_by is None


def test_a_host_who_is_away_sending_a_private_link_has_time_to_place_on_returning(ana, biel, now):
    code = seated(ana, biel, now, private=True, origin=Origin.FRIEND)
    place(code=code, user_id=biel.pk, ships=FLEET, now=now)
    on_a_server(code, ana.pk, now.after(600), heard=999)
    assert swept(code, now.after(629)).outcome is None
    assert swept(code, now.after(630)).outcome.cause is Cause.UNPLACED


@pytest.mark.parametrize("has_stalled", [True, False])
def test_a_page_that_gives_up_on_its_server_just_as_that_thaws_is_awaited(
    ana, biel, now, monkeypatch, has_stalled
):
    monkeypatch.setattr(leases, "_renewed_at", time.monotonic() - 7 * has_stalled)
    monkeypatch.setattr(leases, "_heard_ms", now.play)
    code = started(ana, biel, now, turn_seconds=5)
    visitor = visits.Visitor(uuid4(), code, shooter_of(code))
    leases.renew(now, sockets=1)
    visits.arrive(visitor=visitor, now=now, lease=leases.OWN)
    visits.depart(visitor=visitor, now=now.after(1))
    Lease.objects.update(expires_ms=now.after(999).play)
    assert any(swept(code, now.after(9)).lapses) is not has_stalled
    assert any(swept(code, now.after(60)).lapses)


@pytest.mark.parametrize(
    "failing",
    [{"expires_ms": 31}, {"expires_ms": 22}, {"expires_ms": 999, "failed_ms": 22}],
    ids=["silent", "dead", "refusing"],
)
@pytest.mark.parametrize("comes", [True, False])
def test_a_player_who_never_got_in_is_awaited_while_a_server_fails(ana, biel, now, failing, comes):
    code = started(ana, biel, now)
    times = {name: now.after(seconds).play for name, seconds in failing.items()}
    Lease.objects.create(pk=uuid4(), heard_ms=now.play, **times)
    leases.forget_spent(now.after(31))
    assert not any(swept(code, now.after(31)).lapses)
    if comes:
        on_a_server(code, shooter_of(code), now.after(31), heard=999)
    assert any(swept(code, now.after(50)).lapses) is not comes
    assert any(swept(code, now.after(51)).lapses)


def test_a_failing_server_gives_no_time_to_a_player_who_is_on_another(ana, biel, now):
    code = started(ana, biel, now)
    on_a_server(code, shooter_of(code), now, heard=999)
    Lease.objects.create(pk=uuid4(), heard_ms=now.play, expires_ms=now.after(30).play)
    assert any(swept(code, now.after(31)).lapses)
