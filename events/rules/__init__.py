"""Pairing and scoring, as pure functions. Entrants are numbers, and times are play time."""
