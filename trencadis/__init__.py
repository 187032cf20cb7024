"""Trencadís: its rules, levels, solver, games, socket and statistics."""
