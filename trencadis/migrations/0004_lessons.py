from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trencadis", "0003_races"),
    ]

    operations = [
        migrations.AddField(
            model_name="puzzle",
            name="coached_from",
            field=models.CharField(blank=True, db_default="", default="", max_length=45),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="exercise",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="lesson",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="restarted",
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
                    ("lesson", "Lesson"),
                    ("past_daily", "Past daily puzzle"),
                ],
                max_length=16,
            ),
        ),
    ]
