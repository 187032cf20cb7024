import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import core.codes


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=core.codes.new_code,
                        max_length=16,
                        unique=True,
                        verbose_name="code",
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("pin", models.CharField(max_length=6)),
                ("address_digest", models.CharField(blank=True, max_length=64)),
                ("size", models.PositiveSmallIntegerField(default=500)),
                (
                    "kind",
                    models.CharField(
                        choices=[("arena", "Arena"), ("swiss", "Swiss"), ("race", "Race")],
                        max_length=8,
                        verbose_name="kind",
                    ),
                ),
                ("minutes", models.PositiveSmallIntegerField()),
                ("rounds", models.PositiveSmallIntegerField()),
                (
                    "board",
                    models.CharField(
                        choices=[("standard", "Standard"), ("skirmish", "Skirmish")], max_length=16
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("classic", "Classic"),
                            ("alternative", "Alternative"),
                            ("salvo", "Salvo"),
                        ],
                        max_length=16,
                    ),
                ),
                ("turn_seconds", models.PositiveSmallIntegerField()),
                ("difficulty", models.PositiveSmallIntegerField()),
                (
                    "chat",
                    models.CharField(
                        choices=[
                            ("free", "Anything"),
                            ("phrases", "Ready-made phrases only"),
                            ("off", "No chat"),
                        ],
                        max_length=8,
                    ),
                ),
                ("private", models.BooleanField(verbose_name="private")),
                ("rated", models.BooleanField()),
                ("starts_at", models.DateTimeField(null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "about to start"),
                            ("running", "under way"),
                            ("over", "over"),
                        ],
                        default="waiting",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                (
                    "phase",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("countdown", "Countdown"),
                            ("play", "Play"),
                            ("last_matches", "Last Matches"),
                        ],
                        max_length=16,
                    ),
                ),
                ("phase_began_ms", models.BigIntegerField(default=0)),
                ("phase_ends_ms", models.BigIntegerField(null=True)),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("on_hold", models.BooleanField(default=False)),
                ("locked", models.BooleanField(default=False)),
                ("opening", models.CharField(blank=True, max_length=45)),
                ("solution", models.TextField(blank=True)),
                ("next_code", models.CharField(blank=True, max_length=16)),
                ("version", models.PositiveIntegerField(default=0)),
                ("standings", models.JSONField(default=list)),
                ("headcount", models.PositiveSmallIntegerField(default=0, verbose_name="entrants")),
                ("created_at", models.DateTimeField(verbose_name="opened")),
                ("started_at", models.DateTimeField(null=True)),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="organised",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organiser",
                    ),
                ),
            ],
            options={
                "verbose_name": "event",
                "verbose_name_plural": "events",
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("name_key", models.TextField()),
                ("blocked", models.JSONField(default=list)),
                ("paused", models.BooleanField(default=False)),
                ("benched", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                ("free_since_ms", models.BigIntegerField(default=0)),
                ("absent_since_ms", models.BigIntegerField(default=0, null=True)),
                ("handover_pin", models.CharField(blank=True, db_index=True, max_length=6)),
                ("handover_until", models.DateTimeField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="events.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("went_first", models.BooleanField(default=False)),
                ("game_code", models.CharField(blank=True, max_length=16)),
                ("outcome", models.CharField(blank=True, max_length=16)),
                ("tries", models.PositiveSmallIntegerField(default=0)),
                ("hits", models.PositiveSmallIntegerField(default=0)),
                ("time_ms", models.BigIntegerField(default=0)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="events.entrant",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="events.event",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="events.entrant",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("private", False)), fields=["-id"], name="event_public"
            ),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None)), fields=("pin",), name="pin_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(fields=("event", "user"), name="entrant_once"),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("event", "name_key"), name="entrant_name_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                condition=models.Q(("outcome", "")), fields=("entrant",), name="one_game_at_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                condition=models.Q(("round__gt", 0)),
                fields=("entrant", "round"),
                name="one_game_a_round",
            ),
        ),
    ]
