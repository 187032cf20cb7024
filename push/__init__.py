"""Calling a player whose portal is closed, by web push or by mail."""
