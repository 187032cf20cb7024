from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battleship", "0005_boards_and_searches"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="ends_by_ms",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="event_code",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="seat",
            name="alias",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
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
                ],
                max_length=16,
                verbose_name="ending",
            ),
        ),
    ]
