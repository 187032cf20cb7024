"""Rooms and messages. A room does not know what it belongs to."""
