"""What joins players and games: the front page, opening a match, the leaderboard and profiles."""
