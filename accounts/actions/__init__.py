"""The only writers of a player's points, standing and account."""
