from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        from moderation.actions.team import ensure_group

        # Not a migration, because permissions exist only once all migrations have run.
        post_migrate.connect(ensure_group, sender=self)
