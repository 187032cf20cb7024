from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battleship", "0007_exercises"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="seat",
            name="one_unfinished_match",
        ),
        migrations.AddField(
            model_name="seat",
            name="slow",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="match",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("sunk", "fleet sunk"),
                    ("withdrawal", "withdrawal"),
                    ("left", "player left"),
                    ("idle", "three turns missed"),
                    ("abandoned", "abandoned"),
                    ("cancelled", "cancelled"),
                    ("time", "decided on hits"),
                    ("timeout", "out of time"),
                ],
                max_length=16,
                verbose_name="ending",
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="turn_seconds",
            field=models.PositiveIntegerField(verbose_name="Seconds a turn"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("active", True)), fields=["user"], name="seat_unfinished"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("active", True), ("slow", False)),
                fields=("user",),
                name="one_live_match",
            ),
        ),
    ]
