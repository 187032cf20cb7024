from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0002_message_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="message",
            name="phrase",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
    ]
