from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("sockets", "0005_hidden_visits")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("Uptime"), migrations.DeleteModel("Tally")]
        )
    ]
