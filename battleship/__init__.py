"""Battleship: its rules, matches, socket, computer opponent and replays."""
