from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_repair_refunds_and_addresses"),
    ]

    operations = [
        migrations.CreateModel(
            name="Banner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text_en", models.CharField(blank=True, max_length=300, verbose_name="English")),
                ("text_es", models.CharField(blank=True, max_length=300, verbose_name="Español")),
                ("text_ca", models.CharField(blank=True, max_length=300, verbose_name="Català")),
                ("ends_at", models.DateTimeField(blank=True, null=True, verbose_name="ends")),
            ],
            options={
                "verbose_name": "banner",
                "verbose_name_plural": "banner",
            },
        ),
    ]
