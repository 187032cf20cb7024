from django.db import migrations, models

import matches.labels


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0004_entrants_in_class"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="game",
            field=models.CharField(db_default="battleship", default="battleship", max_length=32),
        ),
        migrations.AlterField(
            model_name="event",
            name="board",
            field=models.CharField(choices=matches.labels.boards, max_length=16),
        ),
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(max_length=8, verbose_name="kind"),
        ),
        migrations.AlterField(
            model_name="event",
            name="mode",
            field=models.CharField(choices=matches.labels.modes, max_length=16),
        ),
    ]
