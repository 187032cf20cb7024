from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sockets", "0003_visits"),
    ]

    operations = [
        migrations.AddField(
            model_name="lease",
            name="failed_ms",
            field=models.BigIntegerField(null=True),
        ),
    ]
