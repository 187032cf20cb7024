"""Four in a row: drop discs into seven columns, and be the first with four in a line."""
