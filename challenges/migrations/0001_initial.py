import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import core.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(default=core.codes.new_code, max_length=16, unique=True),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("alternative", "Alternative"),
                            ("salvo", "Salvo"),
                        ],
                        max_length=16,
                    ),
                ),
                (
                    "board",
                    models.CharField(
                        choices=[("standard", "Standard"), ("skirmish", "Skirmish")], max_length=16
                    ),
                ),
                ("turn_seconds", models.PositiveIntegerField()),
                ("casual", models.BooleanField()),
                ("private", models.BooleanField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("cancelled", "Cancelled"),
                            ("lapsed", "Lapsed"),
                        ],
                        default="open",
                        max_length=16,
                    ),
                ),
                ("lapses_ms", models.BigIntegerField()),
                ("match_code", models.CharField(blank=True, max_length=16)),
                ("created_at", models.DateTimeField()),
                ("closed_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "maker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges_made",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "target",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="challenges_received",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "open")),
                        fields=["lapses_ms"],
                        name="challenge_due",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "open")),
                        fields=("maker", "target"),
                        name="one_open_challenge",
                    )
                ],
            },
        ),
    ]
