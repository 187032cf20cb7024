from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import pre_migrate
from django.utils import timezone

from hosting import backups


class Command(migrate.Command):
    help = "Bring the database up to date. Of a SQLite database, a copy is kept first."

    def handle(self, *args: Any, **options: Any) -> None:
        if connection.vendor != "sqlite":
            super().handle(*args, **options)
            return
        self.copies = backups.UpgradeCopies(settings.DATA_DIR / "backups")
        # Only the signal knows what these options will really do. Every app sends it.
        sender = apps.get_app_config("accounts")
        pre_migrate.connect(self._keep_a_copy, sender)
        try:
            super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self._keep_a_copy, sender)
        if self.copies.first_of_unfinished and _is_up_to_date():
            self.copies.finish_upgrade()

    def _keep_a_copy(self, plan: Sequence[object], **signal: object) -> None:
        database = Path(connection.settings_dict["NAME"])
        if not plan or not backups.has_tables(database):
            return
        try:
            kept = self.copies.keep(database, timezone.now())
        except backups.CannotCopy as error:
            raise CommandError(
                f"Could not keep a copy in {self.copies.folder}: {error}. Nothing was migrated."
            ) from None
        self.stdout.write(f"The database as it was before migrating is kept at {kept}")
        self.stdout.flush()


def _is_up_to_date() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
