from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sockets", "0004_failed_leases"),
    ]

    operations = [
        migrations.AddField(
            model_name="visit",
            name="hidden",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
