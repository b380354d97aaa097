from django.db import migrations

from armybuilder.forces.packing import PackedJsonField


class Migration(migrations.Migration):
    dependencies = [("forces", "0003_oldest_key_owns")]

    # The column is the same, and the revisions in it stay readable as they are.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.AlterField("revision", "body", PackedJsonField())]
        )
    ]
