from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0006_note_former_names"),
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
                    ("void", "voided results in an event"),
                    ("close", "closed a report"),
                    ("stop_event", "stopped an event"),
                    ("rename_event", "renamed an event"),
                    ("class", "made class accounts"),
                    ("card", "printed a new card"),
                    ("delete_pupil", "deleted a pupil"),
                    ("let_out", "let a class out"),
                    ("keep_in", "kept a class in"),
                    ("appoint", "added a moderator"),
                    ("dismiss", "removed a moderator"),
                ],
                max_length=16,
                verbose_name="what",
            ),
        ),
    ]
