from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

KEEPERS = "Data keeper"


class CatalogueConfig(AppConfig):
    name = "armybuilder.catalogue"

    def ready(self) -> None:
        post_migrate.connect(_create_keepers, sender=self)


def _create_keepers(app_config: AppConfig, using: str, **_: Any) -> None:
    """The group that has every right over the catalogue, and no other."""
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    # The auth app's own handler may not have run yet.
    create_permissions(app_config, verbosity=0, using=using)
    group = Group.objects.using(using).get_or_create(name=KEEPERS)[0]
    rights = Permission.objects.using(using).filter(content_type__app_label=app_config.label)
    group.permissions.add(*rights)
