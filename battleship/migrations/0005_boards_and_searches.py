import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_guests_and_chat"),
        ("battleship", "0004_presence_and_analyses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Search",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("board", models.CharField(max_length=16)),
                ("created_at", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="match",
            name="board",
            field=models.CharField(
                choices=[("standard", "Standard"), ("skirmish", "Skirmish")],
                db_default="standard",
                default="standard",
                max_length=16,
                verbose_name="Board",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="rematch_offered_ms",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="shots_left",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="seat",
            name="temporary",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="match",
            name="mode",
            field=models.CharField(
                choices=[
                    ("classic", "Classic"),
                    ("alternative", "Alternative"),
                    ("salvo", "Salvo"),
                ],
                max_length=16,
                verbose_name="mode",
            ),
        ),
    ]
