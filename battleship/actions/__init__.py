"""The only writers of fleets, analyses and exercises."""
