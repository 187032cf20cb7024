"""The names that moderators took away were only in the audit log."""

from django.db import migrations


def note_former_names(apps, schema_editor):
    known = apps.get_model("moderation", "KnownName").objects
    entries = apps.get_model("moderation", "AuditEntry").objects.order_by("pk")
    for entry in entries.filter(act="rename", target__isnull=False, target__deleted_at=None):
        known.get_or_create(user_id=entry.target_id, name=entry.detail.partition(" → ")[0])


class Migration(migrations.Migration):
    dependencies = [("moderation", "0005_known_names_and_follow_ups")]

    operations = [migrations.RunPython(note_former_names, migrations.RunPython.noop)]
