from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sockets", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lease",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("expires_ms", models.BigIntegerField()),
                ("sockets", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("name", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("total", models.BigIntegerField()),
            ],
        ),
    ]
