from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import timezone

from accounts.models import User
from moderation.actions import team


class Command(BaseCommand):
    help = "Make a player a moderator, or an ordinary player again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("change", choices=["add", "remove"])
        parser.add_argument("name")

    def handle(self, *args: Any, change: str, name: str, **options: Any) -> None:
        player = User.objects.named(name).first()
        if player is None:
            raise CommandError(f"No player is called {name!r}. They must sign up first.")
        if change == "add":
            team.appoint(player=player, at=timezone.now())
            self.stdout.write(f"{player} is now a moderator, and can work at /admin/.")
        else:
            team.dismiss(player=player, at=timezone.now())
            self.stdout.write(f"{player} is no longer a moderator.")
