import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0004_events_and_classes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditentry",
            name="act",
            field=models.CharField(
                choices=[
                    ("warning", "warned"),
                    ("mute", "muted"),
                    ("ban", "banned"),
                    ("lift", "lifted a sanction"),
                    ("hide", "hid a message"),
                    ("stop", "stopped a match"),
                    ("rename", "renamed"),
                    ("password", "set a password"),
                    ("second_factor", "turned two-step login off"),
                    ("refund", "refunded a match"),
                    ("void", "voided results in an event"),
                    ("close", "closed a report"),
                    ("stop_event", "stopped an event"),
                    ("rename_event", "renamed an event"),
                    ("class", "made class accounts"),
                    ("card", "printed a new card"),
                    ("appoint", "added a moderator"),
                    ("dismiss", "removed a moderator"),
                ],
                max_length=16,
                verbose_name="what",
            ),
        ),
        migrations.CreateModel(
            name="FollowUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("ban", "Ban"),
                            ("rename", "Rename"),
                            ("deletion", "Deletion"),
                            ("expiry", "Expiry"),
                        ],
                        max_length=8,
                    ),
                ),
                ("due_at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="follow_ups",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KnownName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="known_names",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "name"), name="name_known_once")
                ],
            },
        ),
    ]
