from django.db import migrations, models

from core.moving import carry_content_types


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("contenttypes", "0002_remove_content_type_name"),
        ("sockets", "0006_clock_and_tallies_leave"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Uptime",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("alive_at", models.BigIntegerField()),
                        ("downtime", models.BigIntegerField(default=0)),
                        ("swept_at", models.BigIntegerField(null=True)),
                    ],
                    options={"db_table": "sockets_uptime"},
                ),
                migrations.CreateModel(
                    name="Tally",
                    fields=[
                        (
                            "name",
                            models.CharField(max_length=64, primary_key=True, serialize=False),
                        ),
                        ("total", models.BigIntegerField()),
                    ],
                    options={"db_table": "sockets_tally"},
                ),
            ]
        ),
        carry_content_types(["uptime", "tally"], old="sockets", new="core"),
    ]
