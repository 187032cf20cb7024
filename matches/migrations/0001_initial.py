"""The models of a match leave `battleship`, and keep their tables."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import core.codes
import matches.labels
from core.moving import carry_content_types


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0013_no_school_class"),
        ("battleship", "0011_no_visit_proxy"),
        ("chat", "0004_room_limit"),
        ("contenttypes", "0002_remove_content_type_name"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Door",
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
                    ],
                    options={
                        "db_table": "battleship_door",
                    },
                ),
                migrations.CreateModel(
                    name="Search",
                    fields=[
                        (
                            "user",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                related_name="+",
                                serialize=False,
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        ("board", models.CharField(max_length=16)),
                        ("created_at", models.DateTimeField()),
                    ],
                    options={
                        "db_table": "battleship_search",
                    },
                ),
                migrations.CreateModel(
                    name="SeatLock",
                    fields=[
                        ("user_id", models.BigIntegerField(primary_key=True, serialize=False)),
                    ],
                    options={
                        "db_table": "battleship_seatlock",
                    },
                ),
                migrations.CreateModel(
                    name="Match",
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
                        (
                            "code",
                            models.CharField(
                                default=core.codes.new_code,
                                max_length=16,
                                unique=True,
                                verbose_name="code",
                            ),
                        ),
                        (
                            "mode",
                            models.CharField(
                                choices=matches.labels.modes, max_length=16, verbose_name="mode"
                            ),
                        ),
                        (
                            "board",
                            models.CharField(
                                choices=matches.labels.boards,
                                db_default="standard",
                                default="standard",
                                max_length=16,
                                verbose_name="Board",
                            ),
                        ),
                        (
                            "turn_seconds",
                            models.PositiveIntegerField(verbose_name="Seconds a turn"),
                        ),
                        ("min_points", models.PositiveSmallIntegerField()),
                        ("max_points", models.PositiveSmallIntegerField()),
                        ("casual", models.BooleanField(verbose_name="casual")),
                        ("private", models.BooleanField(verbose_name="private")),
                        ("origin", models.CharField(max_length=16)),
                        (
                            "computer",
                            models.CharField(
                                blank=True,
                                choices=[("easy", "Easy"), ("normal", "Normal"), ("hard", "Hard")],
                                max_length=8,
                                verbose_name="computer",
                            ),
                        ),
                        ("no_pause", models.BooleanField(db_default=False, default=False)),
                        (
                            "is_target_practice",
                            models.BooleanField(db_default=False, default=False),
                        ),
                        (
                            "event_code",
                            models.CharField(blank=True, db_default="", default="", max_length=16),
                        ),
                        ("ends_by_ms", models.BigIntegerField(null=True)),
                        ("series", models.JSONField(default=list)),
                        ("version", models.PositiveIntegerField(default=1)),
                        ("turn_version", models.PositiveIntegerField(default=0)),
                        ("due_ms", models.BigIntegerField(null=True)),
                        (
                            "status",
                            models.CharField(
                                choices=[
                                    ("waiting", "waiting"),
                                    ("placing", "placing"),
                                    ("playing", "playing"),
                                    ("over", "over"),
                                ],
                                max_length=8,
                                verbose_name="status",
                            ),
                        ),
                        ("capped", models.BooleanField(default=False)),
                        ("first", models.PositiveSmallIntegerField()),
                        ("started_ms", models.BigIntegerField(null=True)),
                        ("turn", models.PositiveSmallIntegerField(null=True)),
                        ("turn_began_ms", models.BigIntegerField(default=0)),
                        (
                            "moves_left",
                            models.PositiveSmallIntegerField(
                                db_column="shots_left", db_default=1, default=1
                            ),
                        ),
                        ("moves", models.TextField(db_column="shots", default="")),
                        ("lapses", models.TextField(default="")),
                        (
                            "ending",
                            models.CharField(
                                blank=True,
                                choices=[
                                    ("sunk", "fleet sunk"),
                                    ("won", "won on the board"),
                                    ("drawn", "drawn"),
                                    ("withdrawal", "withdrawal"),
                                    ("left", "player left"),
                                    ("idle", "three turns missed"),
                                    ("abandoned", "abandoned"),
                                    ("cancelled", "cancelled"),
                                    ("time", "decided on hits"),
                                    ("timeout", "out of time"),
                                ],
                                max_length=16,
                                verbose_name="ending",
                            ),
                        ),
                        ("cause", models.CharField(blank=True, max_length=16)),
                        ("winner", models.PositiveSmallIntegerField(null=True)),
                        ("rematch_offered_by", models.PositiveSmallIntegerField(null=True)),
                        ("rematch_offered_ms", models.BigIntegerField(db_default=0, default=0)),
                        ("rematch_code", models.CharField(blank=True, max_length=16)),
                        (
                            "refunded",
                            models.BooleanField(
                                db_default=False, default=False, verbose_name="refunded"
                            ),
                        ),
                        ("created_at", models.DateTimeField(verbose_name="opened")),
                        ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                        (
                            "room",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="matches",
                                to="chat.room",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name": "match",
                        "verbose_name_plural": "matches",
                        "db_table": "battleship_match",
                    },
                ),
                migrations.CreateModel(
                    name="Seat",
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
                        ("number", models.PositiveSmallIntegerField()),
                        (
                            "alias",
                            models.CharField(blank=True, db_default="", default="", max_length=40),
                        ),
                        ("active", models.BooleanField(default=True)),
                        ("slow", models.BooleanField(db_default=False, default=False)),
                        ("setup", models.TextField(db_column="fleet", default="")),
                        ("unplaced_since_ms", models.BigIntegerField()),
                        ("connected", models.BooleanField()),
                        ("presence_since_ms", models.BigIntegerField()),
                        ("missed_for_ms", models.BigIntegerField()),
                        ("temporary", models.BooleanField(db_default=False, default=False)),
                        ("has_left", models.BooleanField(db_default=False, default=False)),
                        ("won", models.BooleanField(null=True)),
                        ("moves", models.PositiveSmallIntegerField(db_column="shots", default=0)),
                        ("score", models.PositiveSmallIntegerField(db_column="hits", default=0)),
                        ("points", models.PositiveSmallIntegerField(null=True)),
                        ("provisional", models.BooleanField(null=True)),
                        ("points_change", models.SmallIntegerField(null=True)),
                        (
                            "match",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="seats",
                                to="matches.match",
                            ),
                        ),
                        (
                            "membership",
                            models.ForeignKey(
                                db_index=False,
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="accounts.membership",
                            ),
                        ),
                        (
                            "user",
                            models.ForeignKey(
                                db_index=False,
                                null=True,
                                on_delete=django.db.models.deletion.PROTECT,
                                related_name="seats",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "db_table": "battleship_seat",
                    },
                ),
                migrations.AddIndex(
                    model_name="match",
                    index=models.Index(
                        condition=models.Q(("due_ms__isnull", False)),
                        fields=["due_ms"],
                        name="match_due",
                    ),
                ),
                migrations.AddIndex(
                    model_name="match",
                    index=models.Index(
                        condition=models.Q(("private", False), ("status", "waiting")),
                        fields=["-id"],
                        name="match_open",
                    ),
                ),
                migrations.AddIndex(
                    model_name="match",
                    index=models.Index(
                        condition=models.Q(("private", False), ("status", "playing")),
                        fields=["-id"],
                        name="match_watchable",
                    ),
                ),
                migrations.AddIndex(
                    model_name="match",
                    index=models.Index(
                        condition=models.Q(("ending", "cancelled"), ("started_ms", None)),
                        fields=["ended_at"],
                        name="match_never_started",
                    ),
                ),
                migrations.AddIndex(
                    model_name="match",
                    index=models.Index(
                        condition=models.Q(("rematch_offered_by__isnull", False)),
                        fields=["id"],
                        name="match_on_offer",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="match",
                    constraint=models.CheckConstraint(
                        condition=models.Q(("min_points__lte", models.F("max_points"))),
                        name="match_range_in_order",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="match",
                    constraint=models.CheckConstraint(
                        condition=models.Q(("status", "over"), ("ending", ""), _connector="XOR"),
                        name="match_over_has_ending",
                    ),
                ),
                migrations.AddIndex(
                    model_name="seat",
                    index=models.Index(fields=["user", "-id"], name="seat_history"),
                ),
                migrations.AddIndex(
                    model_name="seat",
                    index=models.Index(
                        condition=models.Q(("active", True)),
                        fields=["user"],
                        name="seat_unfinished",
                    ),
                ),
                migrations.AddIndex(
                    model_name="seat",
                    index=models.Index(
                        condition=models.Q(("membership__isnull", False)),
                        fields=["membership"],
                        name="seat_in_class",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="seat",
                    constraint=models.UniqueConstraint(
                        fields=("match", "number"), name="seat_once"
                    ),
                ),
                migrations.AddConstraint(
                    model_name="seat",
                    constraint=models.CheckConstraint(
                        condition=models.Q(("number__lte", 1)), name="two_seats"
                    ),
                ),
                migrations.AddConstraint(
                    model_name="seat",
                    constraint=models.UniqueConstraint(
                        condition=models.Q(("active", True), ("slow", False)),
                        fields=("user",),
                        name="one_live_match",
                    ),
                ),
            ]
        ),
        carry_content_types(
            ["door", "match", "search", "seat", "seatlock"], old="battleship", new="matches"
        ),
    ]
