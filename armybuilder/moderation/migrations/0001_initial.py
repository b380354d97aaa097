import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="PageReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("page", models.CharField(db_index=True, max_length=20)),
                ("kind", models.CharField(max_length=30)),
                ("reason", models.TextField()),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "verbose_name": "report",
            },
        ),
        migrations.CreateModel(
            name="Takedown",
            fields=[
                ("page", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=30)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by_owner",
                    models.BooleanField(default=False, verbose_name="withdrawn by its owner"),
                ),
            ],
            options={
                "verbose_name": "take-down",
            },
        ),
    ]
