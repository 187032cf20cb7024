"""The only writers of games: read, apply a rule, save if the version has not moved, publish."""
