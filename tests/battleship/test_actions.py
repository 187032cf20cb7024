import pytest
from django.db import IntegrityError, transaction

from accounts.actions import conduct
from accounts.models import LedgerRow, User
from battleship.actions.fleets import place
from battleship.computer.levels import Level
from battleship.rules.battle import Mode
from battleship.rules.board import Board
from chat.models import Room
from matches import refusals
from matches.actions import play, seats, sweeps, visits
from matches.models import Match, Seat
from matches.rules import refusals as rule_refusals
from matches.rules.options import DAY_SECONDS, Options, Origin
from matches.rules.state import Ending, Status
from matches.table import read
from tests.battleship.matches import (
    FLEET,
    MISSES,
    conceded,
    fire_next,
    quick_pair,
    seated,
    shooter_of,
    started,
    won,
)
from tests.leases import lease_for
from tests.people import player


def points_of(*users):
    return [User.objects.get(pk=user.pk).points for user in users]


def open_match(host, now, **options):
    return seats.create(user_id=host.pk, options=Options(**options), now=now)


def test_a_first_match_leaves_1662_and_1338_and_two_ledger_rows(ana, biel, now):
    code = won(ana, biel, now)
    assert points_of(ana, biel) == [1662, 1338]
    assert [person.points_change for person in read(code).people] == [162, -162]
    assert LedgerRow.objects.filter(match_code=code).count() == 2


def test_a_match_that_is_over_cannot_be_ended_or_rated_again(ana, biel, now):
    code = won(ana, biel, now)
    with pytest.raises(rule_refusals.MatchOver):
        play.withdraw(code=code, user_id=ana.pk, now=now)
    sweeps.apply_due_deadlines(now=now.after(9999))
    row = LedgerRow.objects.first()
    row.pk = None
    with pytest.raises(IntegrityError), transaction.atomic():
        row.save()
    assert points_of(ana, biel) == [1662, 1338]


def test_a_casual_match_moves_no_points(ana, biel, now):
    won(ana, biel, now, casual=True)
    assert points_of(ana, biel) == [1500, 1500]


@pytest.mark.patient
def test_the_first_shooter_is_drawn(ana, now):
    assert {read(open_match(ana, now)).state.first for _ in range(40)} == {0, 1}


def test_an_ordinary_shot_is_one_read_and_one_write(ana, biel, now, django_assert_num_queries):
    code = started(ana, biel, now)
    user_id = shooter_of(code)
    with django_assert_num_queries(2):
        play.move(code=code, user_id=user_id, what=MISSES[0], now=now)


def test_a_shot_after_the_deadline_is_refused_and_the_turn_passes_with_no_sweep(ana, biel, now):
    code = started(ana, biel, now)
    late = shooter_of(code)
    with pytest.raises(rule_refusals.NotYourTurn):
        play.move(code=code, user_id=late, what=MISSES[0], now=now.after(31))
    assert shooter_of(code) != late
    assert read(code).state.turn_ends_at == now.after(61).play


def test_a_shot_aimed_before_the_last_shot_is_refused_but_a_reconnect_does_not_spoil_it(
    ana, biel, now
):
    code = started(ana, biel, now)
    user_id, chosen_on = shooter_of(code), read(code).version
    visits.arrive(visitor=visits.Visitor("0" * 32, code, ana.pk), now=now, lease=lease_for(12, now))
    play.move(code=code, user_id=user_id, what=MISSES[0], chosen_on=chosen_on, now=now)
    fire_next(code, now)
    with pytest.raises(rule_refusals.StaleMove):
        play.move(code=code, user_id=user_id, what=MISSES[1], chosen_on=chosen_on, now=now)


def test_a_sweep_passes_a_due_turn_once_however_often_it_runs(ana, biel, now):
    code = started(ana, biel, now)
    version = read(code).version
    sweeps.apply_due_deadlines(now=now.after(29))
    assert read(code).version == version
    for _ in range(2):
        sweeps.apply_due_deadlines(now=now.after(30))
    assert read(code).version == version + 1


def test_one_match_whose_sweep_raises_does_not_hold_up_the_others(ana, biel, now, caplog):
    broken = started(ana, biel, now)
    sound = started(player("cesc"), player("dolors"), now.after(1))
    Match.objects.filter(code=broken).update(moves="nonsense")
    sweeps.apply_due_deadlines(now=now.after(31))
    assert any(read(sound).state.lapses)
    assert f"Could not bring {broken} up to date" in caplog.text


def test_a_dead_servers_visits_expire_and_the_host_is_then_away(ana, now):
    code = open_match(ana, now)
    visitor = visits.Visitor("0" * 32, code, ana.pk)
    visits.arrive(visitor=visitor, now=now, lease=lease_for(12, now))
    visits.expire(now=now.after(12))
    assert read(code).state.players[0].connected
    visits.expire(now=now.after(13))
    sweeps.apply_due_deadlines(now=now.after(13 + 300))
    assert read(code).state.outcome.ending is Ending.CANCELLED


def test_opening_or_joining_another_match_cancels_an_own_that_nobody_has_joined(ana, biel, now):
    first, second = open_match(ana, now), open_match(ana, now)
    seats.join(code=open_match(biel, now), user_id=ana.pk, now=now)
    assert [read(code).state.outcome.ending for code in (first, second)] == [Ending.CANCELLED] * 2
    assert Seat.objects.filter(user=ana, active=True).count() == 1


def test_a_refused_join_leaves_the_own_match_open(ana, biel, now):
    own = open_match(ana, now)
    with pytest.raises(rule_refusals.OutOfRange):
        seats.join(code=open_match(biel, now, min_points=2000), user_id=ana.pk, now=now)
    assert read(own).state.status is Status.WAITING


def test_a_player_who_has_an_opponent_can_take_no_other_seat(ana, biel, carla, now):
    seated(ana, biel, now)
    other = open_match(carla, now)
    for way_in in (
        lambda: open_match(biel, now),
        lambda: seats.join(code=other, user_id=biel.pk, now=now),
        lambda: quick_pair(user_id=biel.pk, now=now),
        lambda: seats.challenge_computer(
            user_id=biel.pk,
            level=Level.EASY,
            now=now,
            options=Options(mode=Mode.CLASSIC, board=Board.STANDARD),
        ),
    ):
        with pytest.raises(refusals.AlreadyInAMatch):
            way_in()


def test_the_next_guest_does_not_inherit_the_last_ones_fleet(ana, biel, carla, now):
    code = seated(ana, biel, now)
    place(code=code, user_id=biel.pk, ships=FLEET, now=now)
    play.withdraw(code=code, user_id=biel.pk, now=now)
    seats.join(code=code, user_id=carla.pk, now=now)
    assert read(code).state.fleet_of(1) == ()


def test_quick_pairing_takes_the_nearest_match_that_the_player_may_join(ana, now):
    def host(name, points, **options):
        return open_match(player(name, points=points), now, **options)

    host("far", 1900)
    host("closed", 1500, min_points=1600)
    host("private", 1500, private=True)
    host("blocker", 1500)
    conduct.block(blocker=User.objects.get(username="blocker"), blocked=ana)
    near = host("near", 1400)
    assert quick_pair(user_id=ana.pk, now=now) == near


def test_quick_pairing_opens_one_classic_rated_match_when_there_is_none(ana, now):
    code = quick_pair(user_id=ana.pk, now=now)
    assert quick_pair(user_id=ana.pk, now=now) == code
    assert read(code).state.options == Options(Mode.CLASSIC, 30, origin=Origin.PAIRING)


def test_quick_pairing_passes_over_a_match_that_has_lapsed(ana, biel, now):
    lapsed = open_match(biel, now)
    assert quick_pair(user_id=ana.pk, now=now.after(301)) != lapsed


@pytest.mark.parametrize("blocker", [0, 1])
def test_two_of_whom_one_has_blocked_the_other_are_seated_by_no_route(ana, biel, now, blocker):
    played = conceded(ana, biel, now)
    seats.rematch(code=played, user_id=ana.pk, now=now)
    conduct.block(blocker=(ana, biel)[blocker], blocked=(biel, ana)[blocker])
    with pytest.raises(refusals.KeptApart):
        seats.rematch(code=played, user_id=biel.pk, now=now)
    code = open_match(ana, now)
    with pytest.raises(refusals.KeptApart):
        seats.join(code=code, user_id=biel.pk, now=now)
    assert quick_pair(user_id=biel.pk, now=now) != code


def test_a_rematch_keeps_all_options_but_the_range_swaps_the_start_and_counts_the_series(
    ana, biel, now
):
    code = conceded(
        ana, biel, now, mode=Mode.ALTERNATIVE, turn_seconds=12, private=True, min_points=1450
    )
    assert seats.rematch(code=code, user_id=biel.pk, now=now).table.rematch_code is None
    again = read(seats.rematch(code=code, user_id=ana.pk, now=now).table.rematch_code)
    assert again.state.options == Options(Mode.ALTERNATIVE, 12, private=True, origin=Origin.REMATCH)
    assert again.state.first is read(code).state.first.other
    assert again.series == (1, 0)
    assert seats.rematch(code=code, user_id=biel.pk, now=now).table.rematch_code == again.code
    assert Match.objects.count() == 2


def test_a_rematch_cannot_be_accepted_once_its_maker_is_in_another_match(ana, biel, carla, now):
    code = conceded(ana, biel, now)
    seats.rematch(code=code, user_id=ana.pk, now=now)
    seated(ana, carla, now)
    with pytest.raises(refusals.OpponentUnavailable):
        seats.rematch(code=code, user_id=biel.pk, now=now)


@pytest.mark.patient
def test_the_eleventh_rated_match_of_a_pair_in_a_day_is_casual_and_says_so_beforehand(
    ana, biel, now
):
    for _ in range(10):
        conceded(ana, biel, now)
    code = seated(biel, ana, now)
    assert '"capped":true' in play.sync(code=code, now=now).bulletin.addressed_to(ana.pk)
    play.withdraw(code=code, user_id=biel.pk, now=now)
    conceded(ana, biel, now)
    assert LedgerRow.objects.count() == 20
    conceded(ana, biel, now.after(24 * 3600 + 1))
    assert LedgerRow.objects.count() == 22


@pytest.mark.patient
@pytest.mark.parametrize("mode", Mode)
def test_the_sweep_alone_plays_the_computers_turns_and_no_points_move(ana, now, mode):
    code = seats.challenge_computer(
        user_id=ana.pk,
        level=Level.NORMAL,
        now=now,
        options=Options(mode=mode, board=Board.STANDARD),
    )
    battle = place(code=code, user_id=ana.pk, ships=FLEET, now=now).table.state
    while not battle.outcome:
        now = now.after(3)
        if battle.turn == 0:
            cell = [*MISSES, *sorted(c for s in FLEET for c in s.cells)][
                len(battle.moves_of(battle.turn))
            ]
            play.move(code=code, user_id=ana.pk, what=cell, now=now)
        else:
            sweeps.apply_due_deadlines(now=now)
        battle = read(code).state
    assert battle.outcome.ending is Ending.SUNK
    assert not LedgerRow.objects.exists()
    assert seats.rematch(code=code, user_id=ana.pk, now=now).table.rematch_code


def test_matches_that_never_started_are_forgotten_after_a_week(ana, biel, now):
    played = conceded(ana, biel, now)
    for user in (ana, biel):
        rematch = seats.rematch(code=played, user_id=user.pk, now=now).table.rematch_code
    play.withdraw(code=rematch, user_id=biel.pk, now=now)
    play.withdraw(code=open_match(ana, now), user_id=ana.pk, now=now)
    sweeps.clear_cancelled(now=now.after(6 * DAY_SECONDS))
    assert Match.objects.count() == 3
    sweeps.clear_cancelled(now=now.after(8 * DAY_SECONDS))
    assert (Match.objects.get().code, Room.objects.count(), read(played).rematch_code) == (
        played,
        1,
        None,
    )


def test_a_player_can_open_twenty_matches_a_minute(ana, biel, now, rate_limits):
    for _ in range(20):
        last = open_match(ana, now)
    with pytest.raises(refusals.TooManyMatches):
        open_match(ana, now)
    seats.join(code=last, user_id=biel.pk, now=now)
