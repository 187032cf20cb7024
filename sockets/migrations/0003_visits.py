import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sockets", "0002_leases_and_tallies"),
    ]

    operations = [
        migrations.AddField(
            model_name="lease",
            name="heard_ms",
            field=models.BigIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("place", models.CharField(max_length=40)),
                ("user_id", models.BigIntegerField(null=True)),
                ("device", models.CharField(blank=True, max_length=32)),
                ("seen_ms", models.BigIntegerField()),
                ("lost_ms", models.BigIntegerField(null=True)),
                (
                    "lease",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="sockets.lease",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["place", "user_id"], name="visit_by_place")],
            },
        ),
    ]
