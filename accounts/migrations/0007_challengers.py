from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_school_class"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="challengers",
            field=models.CharField(
                choices=[
                    ("anyone", "Anyone"),
                    ("followed", "Players whom I follow"),
                    ("nobody", "Nobody"),
                ],
                db_default="anyone",
                default="anyone",
                max_length=8,
            ),
        ),
    ]
