"""Naming a player to a management command."""

from django.core.management import CommandError

from accounts.models import User


def player_called(name: str) -> User:
    if player := User.objects.named(name).first():
        return player
    raise CommandError(f"No player is called {name!r}. They must sign up first.")
