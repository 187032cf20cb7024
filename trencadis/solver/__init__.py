"""Finds short solutions, for par, hints and "Show me"."""

from trencadis.solver.effort import solve, solve_quickly

__all__ = ["solve", "solve_quickly"]
