"""Deleted players' lines leave the reports, and the names that moderators took away are retired."""

from django.db import migrations

from accounts import names


def remove_deleted_players_lines(apps, schema_editor):
    deleted = apps.get_model("accounts", "User").objects.filter(deleted_at__isnull=False)
    gone = set(deleted.values_list("pk", flat=True))
    for report in apps.get_model("moderation", "Report").objects.all():
        kept = [
            line for line in report.conversation if line["reported"] or line["author"] not in gone
        ]
        if kept != report.conversation:
            report.conversation = kept
            report.save(update_fields=["conversation"])


def retire_names(apps, schema_editor):
    users = apps.get_model("accounts", "User").objects
    renames = apps.get_model("moderation", "AuditEntry").objects.filter(act="rename")
    for entry in renames.filter(target__deleted_at=None, target__isnull=False):
        former = entry.detail.partition(" → ")[0]
        if users.filter(name_key=names.name_key(former)).exists():
            continue
        name_digest, shape_digest = names.digests(former)
        last_login = entry.target.last_login
        apps.get_model("accounts", "RetiredName").objects.create(
            user=entry.target,
            name_digest=name_digest,
            shape_digest=shape_digest,
            logs_in=last_login is None or last_login < entry.created_at,
        )


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial"), ("accounts", "0002_retired_names")]

    operations = [
        migrations.RunPython(remove_deleted_players_lines),
        migrations.RunPython(retire_names),
    ]
