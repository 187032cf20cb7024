from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_guests_and_chat"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="school_class",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=40, verbose_name="Class"
            ),
        ),
    ]
