import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.glicko import NEWCOMER, Rating, after_idling, after_period

ratings = st.builds(Rating, st.floats(0, 4000), st.floats(30, 350), st.floats(0.04, 0.1))


def test_glickmans_worked_example():
    results = [(Rating(1400, 30), True), (Rating(1550, 100), False), (Rating(1700, 300), False)]
    after = after_period(Rating(1500, 200, 0.06), results)
    assert (after.value, after.deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


@pytest.mark.parametrize(("won", "value"), [(True, 1662.31), (False, 1337.69)])
def test_two_new_players(won, value):
    after = after_period(NEWCOMER, [(NEWCOMER, won)])
    assert (after.value, after.deviation) == pytest.approx((value, 290.32), abs=0.02)


@given(ratings, ratings)
def test_a_loss_never_gains_and_a_win_never_loses_even_at_the_floor_and_ceiling(own, other):
    lost, won = (after_period(own, [(other, result)]).value for result in (False, True))
    assert 0 <= lost <= own.value <= won <= 4000


def test_doubt_grows_with_idle_time_up_to_a_newcomers():
    deviations = [after_idling(Rating(1800, 60), days).deviation for days in (0, 30, 365, 9999)]
    assert deviations == pytest.approx([60, 82.8, 208, 350], abs=0.1)
