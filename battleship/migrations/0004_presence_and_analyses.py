import django.db.models.deletion
from django.db import migrations, models


def convert_presence(apps, schema_editor):
    """The sockets that were open go with the old server, and their players are given time."""
    lease, visit = apps.get_model("sockets", "Lease"), apps.get_model("sockets", "Visit")
    old = apps.get_model("battleship", "Visit").objects
    for pk, code, user, seen_ms in old.values_list("pk", "match__code", "user", "seen_ms"):
        lease.objects.create(id=pk, expires_ms=seen_ms + 12_000, heard_ms=seen_ms)
        visit.objects.create(
            id=pk, lease_id=pk, place=f"match.{code}", user_id=user, seen_ms=seen_ms
        )
    away = apps.get_model("battleship", "Seat").objects.filter(active=True, connected=False)
    away.exclude(fleet="").update(has_left=True)


class Migration(migrations.Migration):
    dependencies = [
        ("battleship", "0003_fill_points_of_the_day"),
        ("chat", "0002_message_key"),
        ("sockets", "0003_visits"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeatLock",
            fields=[
                ("user_id", models.BigIntegerField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="StoredAnalysis",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="battleship.match",
                    ),
                ),
                ("seats", models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name="seat",
            name="has_left",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("rematch_offered_by__isnull", False)),
                fields=["id"],
                name="match_on_offer",
            ),
        ),
        migrations.RunPython(convert_presence, migrations.RunPython.noop),
        migrations.DeleteModel(
            name="Visit",
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("sockets.visit",),
        ),
    ]
