"""For a migration that moves models to another app. Their tables stay as they are."""

from collections.abc import Sequence
from typing import Any

from django.db import migrations


def carry_content_types(names: Sequence[str], *, old: str, new: str) -> migrations.RunPython:
    """Permissions and the admin's log point at these, and so go along."""

    def relabel(before: str, after: str) -> Any:
        def run(apps: Any, schema_editor: Any) -> None:
            kinds = apps.get_model("contenttypes.ContentType").objects
            kinds.filter(app_label=before, model__in=names).update(app_label=after)

        return run

    return migrations.RunPython(relabel(old, new), relabel(new, old))
