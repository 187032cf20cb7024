"""Copies of a SQLite database: making them, keeping them in `data/backups`, and restoring one."""
