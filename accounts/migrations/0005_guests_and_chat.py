from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_banner"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="chat",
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
        migrations.AddField(
            model_name="user",
            name="seen_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="temporary",
            field=models.BooleanField(db_default=False, default=False, verbose_name="guest"),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("is_active", True), ("temporary", True)),
                fields=["seen_at"],
                name="guests",
            ),
        ),
    ]
