"""Players as others see them, the leaderboards, blocking, and a player's own data."""
