"""Asking a named player for a match."""
