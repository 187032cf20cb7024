"""The computer opponent and the analysis of a match, both working from a shooter's chart alone."""
