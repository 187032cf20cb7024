import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import core.codes


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_name_runs"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Group",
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
                (
                    "kind",
                    models.CharField(
                        choices=[("class", "Class"), ("club", "Club")],
                        max_length=8,
                        verbose_name="kind",
                    ),
                ),
                (
                    "is_let_out",
                    models.BooleanField(
                        default=False, verbose_name="plays with the rest of the portal"
                    ),
                ),
                ("created_at", models.DateTimeField(verbose_name="opened")),
            ],
            options={
                "verbose_name": "group",
                "verbose_name_plural": "groups",
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[("leader", "Leader"), ("member", "Member"), ("pupil", "Pupil")],
                        max_length=8,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                ("login", models.CharField(blank=True, db_index=True, max_length=120)),
                ("joined_at", models.DateTimeField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="user",
            name="left_out_of_rankings",
        ),
        migrations.AddField(
            model_name="user",
            name="is_pupil",
            field=models.BooleanField(db_default=False, default=False, verbose_name="pupil"),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(
                    ("temporary", True), ("is_bot", True), ("is_pupil", True), _connector="OR"
                ),
                fields=["id", "standing"],
                name="left_out_of_rankings",
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("is_pupil", True)), fields=["id"], name="pupils"
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to="accounts.group",
            ),
        ),
        migrations.AddField(
            model_name="membership",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("group", "user"), name="membership_once"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                condition=models.Q(("role", "pupil")), fields=("user",), name="pupil_of_one_class"
            ),
        ),
    ]
