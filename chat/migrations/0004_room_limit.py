from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0003_phrases"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
            name="limit",
            field=models.CharField(
                choices=[
                    ("free", "Anything"),
                    ("phrases", "Ready-made phrases only"),
                    ("off", "No chat"),
                ],
                db_default="free",
                default="free",
                max_length=8,
            ),
        ),
    ]
