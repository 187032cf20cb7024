"""The `portal` command: Django's management commands, and the portal's own."""

import os
import sys


def main() -> None:
    # Worker processes import this module when they are spawned, and must not load Django.
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
    execute_from_command_line(["portal", *sys.argv[1:]])
