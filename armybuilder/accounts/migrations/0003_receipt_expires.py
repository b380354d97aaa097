from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_receipt")]

    operations = [
        migrations.AddField("receipt", "expires", models.BigIntegerField(blank=True, null=True))
    ]
