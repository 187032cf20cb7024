"""Battleship in frozen values and pure functions: no Django, no clock, no randomness of its own."""
