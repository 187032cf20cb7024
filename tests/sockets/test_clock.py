from types import SimpleNamespace

import pytest
from django.db import connection

from core import clock
from core.limits import COMMAND_BURST, COMMANDS_A_SECOND, CommandBudget, TooFast


def test_play_time_keeps_pace_while_any_server_pulses(now):
    for second in range(1, 10):
        assert clock.pulse(now.after(second).wall) == now.after(second)


def test_a_gap_with_no_server_counts_for_nothing_and_is_counted_once(now):
    woken = now.after(60).wall
    assert [clock.pulse(woken).play for _ in range(2)] == [now.play, now.play]
    assert clock.pulse(now.after(61).wall).play == now.after(1).play


def test_a_sweep_sees_no_time_while_no_server_is_alive(now):
    assert clock.observe(now.after(1).wall) == now.after(1)
    assert clock.observe(now.after(3).wall) is None


def test_a_sockets_budget_is_a_burst_that_refills_steadily(rate_limits):
    budget = CommandBudget()
    for seconds, allowed in [(0, COMMAND_BURST), (1, COMMANDS_A_SECOND), (999, COMMAND_BURST)]:
        for _ in range(allowed):
            budget.spend(seconds)
        with pytest.raises(TooFast):
            budget.spend(seconds)


@pytest.mark.parametrize("seconds", [-3600, -2, 2, 3600])
def test_a_wall_clock_that_is_set_neither_takes_play_time_back_nor_makes_it_jump(now, seconds):
    set_to = now.after(seconds)
    assert clock.pulse(set_to.wall).play == now.play
    assert clock.pulse(set_to.after(1).wall).play == now.after(1).play
    assert clock.observe(set_to.after(2).wall).play == now.after(2).play


def test_a_pulse_that_waited_for_the_database_does_not_count_its_wait_twice(now, monkeypatch):
    """While it waits, two seconds pass and another thread pulses."""
    passed = 0

    def slowly(execute, *statement):
        nonlocal passed
        if not passed:
            passed = 2
            clock.pulse()
        return execute(*statement)

    began = clock._last_pulse.read_at
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: began + passed))
    monkeypatch.setattr(clock, "timezone", SimpleNamespace(now=lambda: now.after(passed).wall))
    with connection.execute_wrapper(slowly):
        clock.pulse()
    assert clock.now() == now.after(2)
