"""Arenas, Swiss tournaments and mosaic races. They seat players and read results."""
