from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandParser
from django.utils import timezone

from accounts import names
from accounts.actions import programs
from accounts.command_line import RefusingCommand, player_called


class Command(RefusingCommand):
    help = "Make a bot account, and print its API token."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--owner", help="the player whose bot it is")

    def handle(self, *args: Any, name: str, owner: str | None, **options: Any) -> None:
        # A script takes all of the standard output for the token.
        call_command("migrate", interactive=False, verbosity=0, stdout=self.stderr)
        keeper = player_called(owner) if owner else None
        names.validate_name(name := names.tidy(name))
        _, secret = programs.make_bot(name=name, owner=keeper, at=timezone.now())
        self.stdout.write(secret)
