from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from django.apps import apps
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import connection, transaction
from django.db.models.signals import pre_migrate

from hosting import upgrades
from hosting.backups import files, keeping
from hosting.backups.failures import Damaged, Unusable
from hosting.running import check_stopped


class Command(migrate.Command):
    help = "Bring the database up to date. Of a SQLite database, a copy is kept first."
    stealth_options = ("is_draft",)

    def handle(self, *args: Any, is_draft: bool = False, **options: Any) -> None:
        if not is_draft:
            upgrades.check_not_newer()
        if connection.vendor != "sqlite":
            super().handle(*args, **options)
            return
        upgrades.record_what_is_applied()

        def begin(plan: Sequence[object], **signal: object) -> None:
            if not plan:
                return
            if not is_draft and files.has_tables(files.live()):
                check_stopped(files.live())
                self._keep_a_copy()
            # One transaction for all: left to itself, Django records some migrations only after
            # their commit. SQLite cannot turn its foreign keys off inside one.
            upgrade.enter_context(connection.constraint_checks_disabled())
            upgrade.enter_context(transaction.atomic())

        # Only the signal knows what these options will really do. Every app sends it.
        sender = apps.get_app_config("accounts")
        with ExitStack() as upgrade:
            pre_migrate.connect(begin, sender)
            upgrade.callback(pre_migrate.disconnect, begin, sender)
            super().handle(*args, **options)

    def _keep_a_copy(self) -> None:
        try:
            kept = keeping.copy_before_upgrade()
        except Unusable as error:
            advice = " `portal restore FILE` puts back a copy." * isinstance(error, Damaged)
            raise CommandError(
                f"Could not keep a copy in {keeping.folder()}: {error}."
                f" Nothing was migrated.{advice}"
            ) from None
        self.stdout.write(f"The database as it was before migrating is kept at {kept}")
        self.stdout.flush()
