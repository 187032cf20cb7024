"""The skirmish, the salvo, and who is offered them."""

from random import Random

import pytest

from battleship import replay
from battleship.actions.fleets import place
from battleship.computer.levels import Level
from battleship.computer.shooter import choose_shot
from battleship.rules.battle import Mode
from battleship.rules.board import Board, Kind
from battleship.rules.chart import chart_of
from battleship.rules.fleet import Ship, fleet_of, random_fleet
from battleship.rules.grid import Cell
from battleship.rules.refusals import IncompleteFleet, OffBoard, ShipOffGrid
from matches import perspective
from matches.actions import play, seats, sweeps
from matches.models import Match
from matches.rules.options import Options
from matches.table import read
from tests.battleship.matches import (
    FLEET,
    MISSES,
    SMALL_FLEET,
    fire_next,
    quick_pair,
    shooter_of,
    started,
)
from tests.people import player


def test_a_skirmishs_fleet_is_three_ships_within_seven_cells():
    assert fleet_of(reversed(SMALL_FLEET), Board.SKIRMISH) == SMALL_FLEET
    with pytest.raises(IncompleteFleet):
        fleet_of(FLEET, Board.SKIRMISH)
    with pytest.raises(ShipOffGrid):
        fleet_of([*SMALL_FLEET[:2], Ship(Kind.DESTROYER, Cell.parse("G7"), False)], Board.SKIRMISH)


def test_a_skirmish_is_won_on_its_own_board_moves_no_points_and_is_analysed(ana, biel, now):
    code = started(ana, biel, now, board=Board.SKIRMISH, mode=Mode.ALTERNATIVE)
    shooter = shooter_of(code)
    with pytest.raises(OffBoard) as refusal:
        play.move(code=code, user_id=shooter, what=Cell.parse("H1"), now=now)
    assert "A1 to G7" in refusal.value.words(str)
    for cell in (cell for ship in SMALL_FLEET for cell in ship.cells):
        table = play.move(code=code, user_id=shooter, what=cell, now=now).table
    state = perspective.scene_of(table, now.play).seen_by(shooter)
    assert (state["ending"], state["casual"], state["board"]) == ("sunk", True, "skirmish")
    assert [len(row) for row in state["seats"][0]["sea"]] == [7] * 7
    assert not ana.ledger.exists()
    first_shot = replay.analysis_of(table)[state["you"]]["shots"][0]
    assert (len(first_shot["heat"]), round(sum(first_shot["heat"]) / 100)) == (49, 9)


@pytest.mark.parametrize("level", Level)
def test_the_computer_sinks_a_skirmishs_fleet_without_leaving_the_board(level):
    random = Random(1)
    for _ in range(5):
        fleet, targets = random_fleet(random, Board.SKIRMISH), []
        while (chart := chart_of(fleet, targets, Board.SKIRMISH)).afloat:
            targets.append(choose_shot(chart, level, random.getrandbits(60)))
        assert len(set(targets)) == len(targets)
        assert set(targets) <= set(Board.SKIRMISH.cells)


def test_a_salvo_is_three_shots_and_then_five_a_turn_on_one_clock(ana, biel, now):
    code = started(ana, biel, now, mode=Mode.SALVO)
    first, seen = read(code).state.turn, []
    for second in range(1, 10):
        battle = fire_next(code, now.after(second)).state
        seen.append(
            (battle.turn is first, battle.moves_left, (battle.turn_ends_at - now.play) // 1000)
        )
    assert seen == [
        *[(True, left, 30) for left in (2, 1)],
        *[(False, left, 33) for left in (5, 4, 3, 2, 1)],
        *[(True, left, 38) for left in (5, 4)],
    ]
    battle = play.sync(code=code, now=now.after(38)).table.state
    assert (battle.turn, battle.moves_left) == (first.other, 5)


def test_the_computer_fires_its_whole_salvo_with_a_pause_before_each_shot(ana, now):
    code = seats.challenge_computer(
        user_id=ana.pk,
        level=Level.EASY,
        now=now,
        options=Options(mode=Mode.SALVO, board=Board.STANDARD),
    )
    Match.objects.update(first=0)
    place(code=code, user_id=ana.pk, ships=FLEET, now=now)
    for cell in MISSES[:3]:
        play.move(code=code, user_id=ana.pk, what=cell, now=now)
    counts = []
    for seconds in (3, 3, 6, 9, 12, 15, 18):
        sweeps.apply_due_deadlines(now=now.after(seconds))
        counts.append(len(read(code).state.moves) - 3)
    assert counts == [1, 1, 2, 3, 4, 5, 5]


def test_quick_pairing_without_a_board_never_leads_to_a_skirmish_or_a_salvo(ana, biel, carla, now):
    skirmish = quick_pair(user_id=ana.pk, now=now, board=Board.SKIRMISH)
    salvo = seats.create(user_id=biel.pk, options=Options(Mode.SALVO), now=now)
    assert quick_pair(user_id=carla.pk, now=now) not in (skirmish, salvo)
    assert quick_pair(user_id=player("dani").pk, now=now, board=Board.SKIRMISH) == skirmish


def test_nor_does_it_hand_back_the_players_own_waiting_skirmish(ana, now):
    quick_pair(user_id=ana.pk, now=now, board=Board.SKIRMISH)
    assert read(quick_pair(user_id=ana.pk, now=now)).state.options.board == Board.STANDARD
