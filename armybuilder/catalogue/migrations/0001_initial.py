import django.db.models.deletion
from django.db import migrations, models

import armybuilder.catalogue.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Conflict",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("kind", models.CharField(max_length=20)),
                ("key", models.CharField(max_length=200)),
                ("path", armybuilder.catalogue.models.fields.OrderedJSONField(default=list)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Head",
            fields=[
                ("game", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("version", models.CharField(max_length=12)),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "drafts and versions",
                "permissions": [("publish", "Can import, publish, discard and roll back")],
                "default_permissions": ("view",),
            },
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("version", models.CharField(max_length=12)),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("note", models.CharField(blank=True, max_length=300)),
                ("author", models.CharField(blank=True, max_length=150)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Shipment",
            fields=[
                ("game", models.CharField(max_length=50, primary_key=True, serialize=False)),
                ("format", models.PositiveSmallIntegerField()),
                ("data", models.TextField()),
                ("digest", models.CharField(max_length=64)),
                ("problem", models.TextField(blank=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Faction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("key", models.CharField(max_length=200, verbose_name="id")),
                ("name", models.CharField(max_length=200)),
                ("source", models.TextField(blank=True, help_text="Where the book prints it.")),
                ("notes", models.TextField(blank=True)),
                (
                    "aliases",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=list),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Forces that have it keep it, and are told when they update.",
                    ),
                ),
                (
                    "stats",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
                (
                    "playable",
                    models.BooleanField(
                        default=True,
                        help_text="Untick for a shelf of units that no force calls its own.",
                    ),
                ),
                (
                    "rules",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("game", "key"), name="one_faction_id")
                ],
            },
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("version", models.CharField(max_length=12)),
                ("format", models.PositiveSmallIntegerField()),
                ("data", models.TextField()),
                ("borrowed_version", models.CharField(blank=True, max_length=12)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(fields=("game", "version"), name="one_snapshot")
                ],
            },
        ),
        migrations.CreateModel(
            name="Sublist",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("key", models.CharField(max_length=200, verbose_name="id")),
                ("name", models.CharField(max_length=200)),
                ("source", models.TextField(blank=True, help_text="Where the book prints it.")),
                ("notes", models.TextField(blank=True)),
                (
                    "aliases",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=list),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Forces that have it keep it, and are told when they update.",
                    ),
                ),
                (
                    "stats",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
                ("faction", models.CharField(max_length=200)),
                (
                    "rules",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
            ],
            options={
                "verbose_name": "sub-list",
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("game", "key"), name="one_sublist_id")
                ],
            },
        ),
        migrations.CreateModel(
            name="Trait",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("key", models.CharField(max_length=200, verbose_name="id")),
                ("name", models.CharField(max_length=200)),
                ("source", models.TextField(blank=True, help_text="Where the book prints it.")),
                ("notes", models.TextField(blank=True)),
                (
                    "aliases",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=list),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Forces that have it keep it, and are told when they update.",
                    ),
                ),
                (
                    "stats",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
                ("summary", models.TextField(blank=True)),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("game", "key"), name="one_trait_id")
                ],
            },
        ),
        migrations.CreateModel(
            name="Ua",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("key", models.CharField(max_length=200, verbose_name="id")),
                ("name", models.CharField(max_length=200)),
                ("source", models.TextField(blank=True, help_text="Where the book prints it.")),
                ("notes", models.TextField(blank=True)),
                (
                    "aliases",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=list),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Forces that have it keep it, and are told when they update.",
                    ),
                ),
                (
                    "stats",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
            ],
            options={
                "verbose_name": "UA",
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("game", "key"), name="one_ua_id")],
            },
        ),
        migrations.CreateModel(
            name="Unit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("key", models.CharField(max_length=200, verbose_name="id")),
                ("name", models.CharField(max_length=200)),
                ("source", models.TextField(blank=True, help_text="Where the book prints it.")),
                ("notes", models.TextField(blank=True)),
                (
                    "aliases",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=list),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Forces that have it keep it, and are told when they update.",
                    ),
                ),
                (
                    "stats",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
                ("faction", models.CharField(blank=True, max_length=200)),
                (
                    "cost",
                    models.DecimalField(blank=True, decimal_places=4, max_digits=12, null=True),
                ),
                (
                    "tags",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=list),
                ),
                (
                    "mended",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
                (
                    "family",
                    models.CharField(
                        blank=True, help_text="Shared by the variants of one model.", max_length=200
                    ),
                ),
                (
                    "actions",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="As counted when building a force."
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("game", "key"), name="one_unit_id")
                ],
            },
        ),
        migrations.CreateModel(
            name="UnitAvailability",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ua", models.CharField(max_length=200, verbose_name="UA")),
                (
                    "limit",
                    models.CharField(
                        blank=True,
                        help_text="The book's marks, such as 0+, 0-1 or CMD 0-1. Empty where it has none.",
                        max_length=200,
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="availabilities",
                        to="catalogue.unit",
                        verbose_name="unit",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "unit availabilities",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Upgrade",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("key", models.CharField(max_length=200, verbose_name="id")),
                ("name", models.CharField(max_length=200)),
                ("source", models.TextField(blank=True, help_text="Where the book prints it.")),
                ("notes", models.TextField(blank=True)),
                (
                    "aliases",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=list),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Forces that have it keep it, and are told when they update.",
                    ),
                ),
                (
                    "stats",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
                ("faction", models.CharField(blank=True, max_length=200)),
                (
                    "cost",
                    models.DecimalField(blank=True, decimal_places=4, max_digits=12, null=True),
                ),
                (
                    "tags",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=list),
                ),
                (
                    "mended",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[("model", "One model"), ("squad", "A whole squad")],
                        default="model",
                        max_length=10,
                    ),
                ),
                ("summary", models.TextField(blank=True)),
                (
                    "fits",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=list),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("game", "key"), name="one_upgrade_id")
                ],
            },
        ),
        migrations.CreateModel(
            name="UpgradeAvailability",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ua", models.CharField(max_length=200, verbose_name="UA")),
                (
                    "limit",
                    models.CharField(
                        blank=True,
                        help_text="The book's marks, such as 0+, 0-1 or CMD 0-1. Empty where it has none.",
                        max_length=200,
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="availabilities",
                        to="catalogue.upgrade",
                        verbose_name="upgrade",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "upgrade availabilities",
                "ordering": ["pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Weapon",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=50)),
                ("key", models.CharField(max_length=200, verbose_name="id")),
                ("name", models.CharField(max_length=200)),
                ("source", models.TextField(blank=True, help_text="Where the book prints it.")),
                ("notes", models.TextField(blank=True)),
                (
                    "aliases",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=list),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="No longer offered. Forces that have it keep it, and are told when they update.",
                    ),
                ),
                (
                    "stats",
                    armybuilder.catalogue.models.fields.OrderedJSONField(blank=True, default=dict),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("game", "key"), name="one_weapon_id")
                ],
            },
        ),
    ]
