"""The fifty levels: the designed table, and the openings generated from it."""
