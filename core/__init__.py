"""What every app stands on: the clock, `Refusal`, codes, limits, threads, the list of games."""
