from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("battleship", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="refunded",
            field=models.BooleanField(db_default=False, default=False, verbose_name="refunded"),
        ),
        migrations.AddField(
            model_name="seat",
            name="points",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="provisional",
            field=models.BooleanField(null=True),
        ),
    ]
