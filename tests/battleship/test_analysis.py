import pickle
from random import Random

import pytest

from battleship.computer.analysis import Analysis, analyse
from battleship.rules.board import Board, Kind
from battleship.rules.fleet import Ship
from battleship.rules.grid import CELLS, Cell

# AAAAA.....
# BBBB......
# CCC.......
# SSS.......
# DD........
FLEET = tuple(Ship(kind, Cell(row, 0), vertical=False) for row, kind in enumerate(Kind))
ALL_BUT_THE_DESTROYER = [cell for ship in FLEET[:-1] for cell in sorted(ship.cells)]


def shots(names):
    return [Cell.parse(name) for name in names.split()]


@pytest.fixture(scope="module")
def every_cell():
    targets = Random(1).sample(CELLS, len(CELLS))
    return targets, analyse(FLEET, targets, Board.STANDARD)


def test_no_shots_give_no_skill_and_no_luck():
    assert analyse(FLEET, [], Board.STANDARD) == Analysis(
        shots=(), skill=None, luck=0, costliest=()
    )


def test_the_first_heat_map_is_hottest_in_the_centre_and_coldest_in_a_corner():
    (verdict,) = analyse(FLEET, shots("J10"), Board.STANDARD).shots
    assert verdict.best in shots("E5 F5 E6 F6")
    assert verdict.chance == pytest.approx(min(verdict.heat), abs=0.005)


def test_each_heat_map_adds_up_to_the_ship_cells_not_yet_hit(every_cell):
    _, analysis = every_cell
    unhit = 17
    for verdict in analysis.shots:
        assert sum(verdict.heat) == pytest.approx(unhit)
        unhit -= verdict.hit
    assert unhit == 0


def test_cells_already_fired_at_have_no_heat(every_cell):
    targets, analysis = every_cell
    for index, verdict in enumerate(analysis.shots):
        assert not any(verdict.heat[cell.number] for cell in targets[:index])


def test_a_verdict_reads_its_chances_from_its_heat_map(every_cell):
    for target, verdict in zip(every_cell[0], every_cell[1].shots, strict=True):
        assert verdict.chance == verdict.heat[target.number]
        assert verdict.best_chance == verdict.heat[verdict.best.number] == max(verdict.heat) <= 1


def test_the_heat_shows_nothing_that_the_shooter_did_not_know():
    other_fleet = (FLEET[0], *(Ship(ship.kind, Cell(ship.at.row, 5), False) for ship in FLEET[1:]))
    targets = shots("H8 C1 D1 A9")
    assert analyse(FLEET, targets, Board.STANDARD) == analyse(other_fleet, targets, Board.STANDARD)


def test_a_verdict_does_not_depend_on_later_shots(every_cell):
    targets, analysis = every_cell
    assert analyse(FLEET, targets[:5], Board.STANDARD).shots == analysis.shots[:5]


def test_the_last_ship_is_equally_likely_on_each_side_of_its_hit():
    verdict = analyse(FLEET, [*ALL_BUT_THE_DESTROYER, *shots("B5 C5")], Board.STANDARD).shots[-1]
    warm = {cell: heat for cell, heat in zip(CELLS, verdict.heat, strict=True) if heat}
    assert warm == pytest.approx(dict.fromkeys(shots("A5 C5 B6"), 1 / 3))
    assert (verdict.best, verdict.cost, verdict.hit) == (Cell.parse("C5"), 0, False)


def test_always_taking_the_likeliest_cell_is_full_skill_at_no_cost():
    targets = []
    for _ in range(5):
        untried = next(cell for cell in CELLS if cell not in targets)
        targets.append(analyse(FLEET, [*targets, untried], Board.STANDARD).shots[-1].best)
    analysis = analyse(FLEET, targets, Board.STANDARD)
    assert (analysis.skill, analysis.costliest) == (100, ())


@pytest.mark.parametrize("centre", shots("E5 F5 E6 F6"), ids=str)
def test_equally_good_openings_cost_nothing(centre):
    analysis = analyse(FLEET, [centre], Board.STANDARD)
    assert analysis.costliest == ()
    assert analysis.skill > 97


def test_a_hit_in_a_corner_is_lucky_but_not_skilful():
    analysis = analyse(FLEET, shots("A1"), Board.STANDARD)
    assert analysis.luck == pytest.approx(0.92, abs=0.01)
    assert analysis.skill < 40


def test_a_miss_in_the_centre_is_unlucky():
    assert analyse(FLEET, shots("F6"), Board.STANDARD).luck == pytest.approx(-0.21, abs=0.01)


def test_walking_away_from_a_wounded_ship_costs_most():
    assert analyse(FLEET, shots("F6 A1 B1 J10 C1"), Board.STANDARD).costliest[0] == 3


def test_the_three_costliest_shots_come_worst_first(every_cell):
    _, analysis = every_cell
    costs = [verdict.cost for verdict in analysis.shots]
    assert [costs[index] for index in analysis.costliest] == sorted(costs, reverse=True)[:3]


def test_an_analysis_can_cross_between_processes(every_cell):
    _, analysis = every_cell
    assert pickle.loads(pickle.dumps(analysis)) == analysis
