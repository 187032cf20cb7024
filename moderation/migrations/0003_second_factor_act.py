from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0002_repair_reports_and_names"),
    ]

    operations = [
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
                    ("appoint", "added a moderator"),
                    ("dismiss", "removed a moderator"),
                ],
                max_length=16,
                verbose_name="what",
            ),
        ),
    ]
