from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from moderation.actions.team import ensure_group

        # Not a migration, because permissions exist only once all migrations have run.
        post_migrate.connect(ensure_group, sender=self)
