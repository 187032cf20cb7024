import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0001_initial"),
        ("moderation", "0003_second_factor_act"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="event",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="events.event",
            ),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="act",
            field=models.CharField(
                choices=[
                    ("warning", "warned"),
                    ("mute", "muted"),
                    ("ban", "banned"),
                    ("lift", "lifted a sanction"),
                    ("hide", "hid a message"),
                    ("stop", "stopped a match"),
                    ("rename", "renamed"),
                    ("password", "set a password"),
                    ("second_factor", "turned two-step login off"),
                    ("refund", "refunded a match"),
                    ("close", "closed a report"),
                    ("stop_event", "stopped an event"),
                    ("rename_event", "renamed an event"),
                    ("class", "made class accounts"),
                    ("card", "printed a new card"),
                    ("appoint", "added a moderator"),
                    ("dismiss", "removed a moderator"),
                ],
                max_length=16,
                verbose_name="what",
            ),
        ),
    ]
