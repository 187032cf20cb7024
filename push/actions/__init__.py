"""The only writers of calls and receivers."""
