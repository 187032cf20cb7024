from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.trencadis.test_rules import ONE_AWAY, SECOND, WANDERS, WINS, running
from trencadis.perspective import board_of
from trencadis.rules import tiles
from trencadis.rules.board import SOLVED, Move, misplaced, play
from trencadis.rules.commands import Word, apply
from trencadis.rules.game import Status
from trencadis.rules.power_ups import Draws, PowerUp, draw
from trencadis.rules.shuffle import shuffle

TWO_AWAY = play(SOLVED, Move.parse("C5+"), Move.parse("R5+"))
FORMS, BREAKS = Move.parse("R5-"), Move.parse("R5+")


@given(st.integers(), st.integers(1, 30))
def test_every_draw_keeps_within_its_bounds(seed, length):
    random = Random(seed)
    colours, _ = shuffle(length, random)
    draws, marks = draw(list(PowerUp), colours, tiles.UNMARKED, random)
    assert 1 <= draws.extra_exchanges <= 3
    assert 15 * SECOND <= draws.veil_for <= 60 * SECOND
    assert 5 * SECOND <= draws.freeze_for <= 20 * SECOND
    assert 1 <= marks.count(tiles.WILD) <= 3
    assert marks.count(tiles.VEILED) >= 3
    assert not tiles.is_complete(colours, marks)


def test_nothing_is_drawn_that_the_level_does_not_list():
    assert draw([], ONE_AWAY, tiles.UNMARKED, Random(0)) == (Draws(), tiles.UNMARKED)


def test_extra_exchanges_add_to_the_levels_own():
    game = running(
        move_limit=9, time_limit=99 * SECOND, exchanges=1, draws=Draws(extra_exchanges=2)
    )
    for _ in range(3):
        game = apply(game, Word.GAIN_MOVES, 0)
    assert (game.exchanges_left, game.moves_left) == (0, 39)


def test_temporary_incognitus_hides_its_tiles_only_while_it_lasts():
    marks = tiles.marked(tiles.UNMARKED, [0, 1, 2], tiles.VEILED)
    game = running(marks=marks, draws=Draws(veil_at=5 * SECOND, veil_for=15 * SECOND))
    first_rows = [board_of(game, at)[0] for at in (4_999, 5_000, 19_999, 20_000)]
    assert first_rows == ["...YYY...", "...???...", "...???...", "...YYY..."]
    assert (game.next_change_in(0), game.next_change_in(6 * SECOND)) == (5 * SECOND, 14 * SECOND)


def test_a_pause_stops_the_power_ups_too():
    game = apply(
        running(draws=Draws(freeze_at=SECOND, freeze_for=5 * SECOND)), Word.PAUSE, 2 * SECOND
    )
    assert game.setup.draws.freeze_left(game.elapsed(999 * SECOND)) == 4 * SECOND
    assert game.next_change_in(999 * SECOND) is None


@given(st.integers(), st.integers(1, 40))
def test_each_colour_swap_trades_two_colours_and_changes_no_distance(seed, nth):
    colours, _ = shuffle(20, Random(seed))
    draws, _ = draw([PowerUp.COLOUR_SWAP], colours, tiles.UNMARKED, Random(seed))
    before, after = (draws.recoloured(colours, nth * draws.swap_every - early) for early in (1, 0))
    one, other = draws.swaps_made(nth * draws.swap_every)[-1]
    assert {pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]} == {
        (one, other),
        (other, one),
    }
    assert misplaced(after) == misplaced(colours)


def with_blocks(**limits):
    draws = Draws(bonus_seconds=10, bonus_moves=5, penalty_seconds=4, penalty_moves=3)
    return running(colours=TWO_AWAY, draws=draws, **limits)


def test_a_block_pays_once_a_colour_and_breaking_one_costs_three_times_at_most():
    game = apply(with_blocks(move_limit=50, time_limit=50 * SECOND), FORMS, 0)
    assert (game.moves_left, game.time_left(0)) == (50 - 1 + 2 * 5, 70 * SECOND)
    for _ in range(5):
        game = apply(apply(game, BREAKS, 0), FORMS, 0)
    assert (game.moves_left, game.time_left(0)) == (59 - 10 - 3 * 3, (70 - 3 * 4) * SECOND)


def test_a_penalty_leaves_a_counter_at_one_or_more():
    game = apply(with_blocks(move_limit=1, time_limit=10 * SECOND), FORMS, 0)
    for _ in range(7):
        game = apply(game, Move.parse("C1+"), 0)
    game = apply(game, BREAKS, 28 * SECOND)
    assert (game.status, game.moves_left, game.time_left(28 * SECOND)) == (
        Status.PLAYING,
        1,
        SECOND,
    )


def test_a_wildcard_counts_as_any_colour():
    swapped = "R" + SOLVED[1:-1] + "Y"
    assert not tiles.is_complete(swapped, tiles.marked(tiles.UNMARKED, [0], tiles.WILD))
    game = running(colours=swapped, marks=tiles.marked(tiles.UNMARKED, [0, 44], tiles.WILD))
    assert apply(game, WANDERS, 0).status is Status.WON
    assert board_of(game, 0)[0] == "...*YY..."


@pytest.mark.parametrize(
    ("at", "moves_left", "seconds_left"),
    [(1, 8, 29), (2, 9, 28), (6, 9, 28), (7, 8, 28), (9, 8, 26)],
)
def test_a_freeze_takes_neither_moves_nor_time_off_the_counters(at, moves_left, seconds_left):
    draws = Draws(freeze_at=2 * SECOND, freeze_for=5 * SECOND)
    game = apply(running(move_limit=9, time_limit=30 * SECOND, draws=draws), WANDERS, at * SECOND)
    assert (game.moves, game.moves_left, game.time_left(at * SECOND)) == (
        1,
        moves_left,
        seconds_left * SECOND,
    )
    assert apply(game, WINS, 35 * SECOND - 1).status is Status.WON
    assert apply(game, Word.WAIT, 35 * SECOND).status is Status.LOST
