from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0012_classes_and_made_up_names")]

    operations = [migrations.RemoveField(model_name="user", name="school_class")]
