import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import core.codes


class Migration(migrations.Migration):
    dependencies = [
        ("battleship", "0006_events"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Exercise",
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
                ("board", models.CharField(max_length=16)),
                ("sea", models.JSONField()),
                ("sunk", models.JSONField()),
                ("heat", models.JSONField()),
                ("played", models.CharField(blank=True, max_length=3)),
                ("counts", models.BooleanField()),
                ("answer", models.CharField(blank=True, max_length=3)),
                ("run", models.PositiveIntegerField(null=True)),
                ("created_at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="battleship.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exercises",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
