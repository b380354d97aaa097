"""A force with no account belongs to its oldest key. Every other key keeps editing, as a guest."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, OuterRef, Q


def mark_owners(apps: Any, schema_editor: Any) -> None:
    keys = apps.get_model("forces", "EditKey").objects.using(schema_editor.connection.alias)
    older = keys.filter(
        Q(created__lt=OuterRef("created")) | Q(created=OuterRef("created"), pk__lt=OuterRef("pk")),
        force=OuterRef("force"),
    )
    keys.filter(~Exists(older), force__owner=None).update(is_owner=True)


class Migration(migrations.Migration):
    dependencies = [("forces", "0002_owners")]

    operations = [migrations.RunPython(mark_owners, migrations.RunPython.noop)]
