from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("trencadis", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="puzzle",
            name="device",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
    ]
