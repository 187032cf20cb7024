from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("battleship", "0011_no_visit_proxy"), ("matches", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "exercise",
                    "match",
                    models.ForeignKey("matches.match", models.CASCADE, null=True, related_name="+"),
                ),
                migrations.AlterField(
                    "storedanalysis",
                    "match",
                    models.OneToOneField(
                        "matches.match",
                        models.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                    ),
                ),
                *map(migrations.DeleteModel, ["Seat", "Match", "Search", "SeatLock", "Door"]),
            ]
        )
    ]
