"""What all games for two share, as frozen values and pure functions."""
