from django.db import migrations, models

import matches.labels


class Migration(migrations.Migration):
    dependencies = [("battleship", "0012_matches_leave"), ("matches", "0001_initial")]

    operations = [
        migrations.AddField(
            "match",
            "game",
            models.CharField(
                choices=matches.labels.game_titles,
                db_default="battleship",
                default="battleship",
                max_length=32,
                verbose_name="Game",
            ),
        ),
        migrations.AddField(
            "search",
            "game",
            models.CharField(db_default="battleship", default="battleship", max_length=32),
        ),
    ]
