"""Any game for two: seats, the clock, presence, endings, points, rematches, pairing, spectators."""
