from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.refusal import Refusal
from tests.trencadis.games import position_from, replay
from trencadis.rules import refusals, tiles
from trencadis.rules.board import MOVES, SOLVED, Move, is_solved, misplaced, play, rows_of
from trencadis.rules.commands import Word, apply, spell
from trencadis.rules.game import Game, Status
from trencadis.rules.setup import Choice, Mode, Setup, allowance, random_setup
from trencadis.rules.shuffle import SHUFFLES, disguise, shuffle

SECOND = 1000
WINS, WANDERS = Move.parse("R5-"), Move.parse("R1+")
ONE_AWAY = play(SOLVED, WINS.opposite)

positions = st.permutations(SOLVED).map("".join)
moves = st.sampled_from(MOVES)


def running(**setup):
    return apply(
        Game.opening(Setup(**{"mode": Mode.RANDOM, "colours": ONE_AWAY, **setup})), Word.RESUME, 0
    )


def test_a_long_row_wraps_round_the_whole_board():
    assert play(SOLVED, Move.parse("R4+")) == position_from("""
        ...YYY...
        ...YYY...
        ...YYY...
        BGGGLLLBB
        GGGLLLBBB
        GGGLLLBBB
        ...RRR...
        ...RRR...
        ...RRR...
    """)


def test_a_short_row_wraps_within_its_three_cells():
    assert rows_of(play(SOLVED, Move.parse("C4+"), Move.parse("r1-")))[:4] == [
        "...YYR...",
        "...YYY...",
        "...YYY...",
        "GGGYLLBBB",
    ]


@pytest.mark.parametrize("name", ["", "R0+", "R10+", "X4+", "R4", "R4++"])
def test_an_unknown_move_is_refused(name):
    with pytest.raises(refusals.BadMove):
        Move.parse(name)


@given(positions, moves)
def test_a_move_keeps_the_tiles_and_its_opposite_undoes_it(position, move):
    assert Counter(play(position, move)) == Counter(position)
    assert play(position, move, move.opposite) == position


def test_any_colour_may_end_up_in_any_block():
    assert len(set(MOVES)) == 36
    assert is_solved(play(SOLVED, *[Move.parse(f"R{row}+") for row in (4, 5, 6)] * 3))


@given(st.integers(), st.sampled_from(SHUFFLES))
def test_a_shuffle_never_repeats_a_position_and_is_never_solved(seed, length):
    position, way_back = shuffle(length, Random(seed))
    passed = [play(position, *way_back[:step]) for step in range(length + 1)]
    assert len(set(passed)) == length + 1
    assert [is_solved(each) for each in passed] == [False] * length + [True]


@given(st.integers())
def test_a_disguise_is_the_same_puzzle(seed):
    position, way_back = shuffle(13, Random(seed))
    other, solution = disguise(position, way_back, Random(seed))
    assert is_solved(play(other, *solution))
    assert (len(solution), misplaced(other)) == (13, misplaced(position))


@given(st.integers(), st.integers(1, 10))
def test_random_hides_two_to_six_tiles_outside_formed_blocks_and_allows_for_them(seed, difficulty):
    setup, _ = random_setup(Choice(difficulty, True, True, True), Random(seed))
    hidden = setup.marks.count("?")
    assert hidden == {1: 2, 10: 6}.get(difficulty, hidden)
    assert 2 <= hidden <= 6
    assert tiles.uncovered(setup.colours, setup.marks) == setup.marks
    assert setup.move_limit == round(10 + 0.3 * misplaced(setup.colours) ** 2) + 10 * hidden
    assert (setup.time_limit, setup.exchanges) == ((20 + 3 * setup.move_limit) * SECOND, 3)


def test_the_allowance_is_at_least_twice_par():
    assert (allowance(ONE_AWAY, hidden=0), allowance(ONE_AWAY, hidden=0, par=30)) == (13, 60)


def test_a_cover_travels_with_its_tile_and_comes_off_when_its_block_is_formed():
    game = running(mode=Mode.FREE, marks=tiles.marked(tiles.UNMARKED, [18], "?"))
    assert apply(game, WINS.opposite, 0).marks.index("?") == 19
    assert "?" not in apply(game, WINS, 0).marks


def test_free_play_goes_on_when_it_is_solved():
    assert apply(running(mode=Mode.FREE), WINS, 0).status is Status.PLAYING


def test_the_last_allowed_move_can_still_win():
    game = running(move_limit=1)
    assert apply(game, WINS, 0).status is Status.WON
    assert apply(game, WANDERS, 0).status is Status.LOST


def test_the_clock_starts_when_the_board_is_shown_and_stops_for_a_pause():
    game = Game.opening(Setup(Mode.RANDOM, ONE_AWAY, time_limit=30 * SECOND))
    game = apply(apply(game, Word.RESUME, 500 * SECOND), Word.PAUSE, 510 * SECOND)
    game = apply(game, WANDERS, 900 * SECOND)
    assert (game.paused, game.time_left(905 * SECOND)) == (False, 15 * SECOND)
    lost = apply(game, Word.WAIT, 999 * SECOND)
    assert (lost.status, lost.time_left(0), lost.elapsed(0)) == (Status.LOST, 0, 30 * SECOND)
    with pytest.raises(refusals.GameOver):
        apply(game, WINS, 920 * SECOND)


def test_ten_seconds_and_ten_moves_can_be_exchanged_three_times():
    game = running(move_limit=20, time_limit=60 * SECOND, exchanges=3)
    for word in (Word.GAIN_MOVES, Word.GAIN_MOVES, Word.GAIN_TIME):
        game = apply(game, word, 0)
    assert (game.moves_left, game.time_left(0)) == (30, 50 * SECOND)
    with pytest.raises(refusals.NoExchangesLeft):
        apply(game, Word.GAIN_TIME, 0)
    with pytest.raises(refusals.NoExchanges):
        apply(running(move_limit=20), Word.GAIN_TIME, 0)


@pytest.mark.parametrize("word", [Word.GAIN_MOVES, Word.GAIN_TIME])
def test_an_exchange_that_would_empty_a_counter_is_refused(word):
    with pytest.raises(refusals.TooLittleToExchange):
        apply(running(move_limit=10, time_limit=10 * SECOND, exchanges=3), word, 0)


def test_with_no_moves_left_the_game_waits_for_as_long_as_an_exchange_is_possible():
    game = apply(running(move_limit=1, time_limit=30 * SECOND, exchanges=1), WANDERS, 0)
    with pytest.raises(refusals.NoMovesLeft):
        apply(game, WINS, 0)
    assert apply(apply(game, Word.GAIN_MOVES, 19 * SECOND), WINS, 19 * SECOND).status is Status.WON
    assert apply(game, Word.WAIT, 20 * SECOND).status is Status.LOST


def test_the_daily_puzzle_has_no_pause_and_no_hint():
    with pytest.raises(refusals.CannotPause):
        apply(running(mode=Mode.DAILY), Word.PAUSE, 0)
    with pytest.raises(refusals.NoHintInDaily):
        apply(running(mode=Mode.DAILY), Word.HINT, 0)


def test_there_is_no_hint_while_a_tile_is_hidden():
    with pytest.raises(refusals.NoHintWhileHidden):
        apply(running(marks=tiles.marked(tiles.UNMARKED, [18], "?")), Word.HINT, 0)


@given(st.lists(st.tuples(moves | st.sampled_from(Word), st.integers(0, 9 * SECOND)), max_size=40))
def test_the_accepted_commands_as_they_are_spelled_give_the_state(commands):
    setup, _ = random_setup(Choice(3, True, True, True), Random(0))
    game, now, log = Game.opening(setup), 0, []
    for command, wait in commands:
        now += wait
        with suppress(Refusal):
            game = apply(game, command, now)
            log.append((spell(command), now))
    assert replay(setup, log) == game
