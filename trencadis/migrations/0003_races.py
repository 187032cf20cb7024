from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trencadis", "0002_device"),
    ]

    operations = [
        migrations.AddField(
            model_name="puzzle",
            name="event_code",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="sealed",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="mode",
            field=models.CharField(
                choices=[
                    ("free", "Free Play"),
                    ("handover", "Handed over"),
                    ("random", "Random"),
                    ("level", "Levels"),
                    ("daily", "Daily puzzle"),
                    ("race", "Race"),
                ],
                max_length=16,
            ),
        ),
    ]
