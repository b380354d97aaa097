from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class EventsConfig(AppConfig):
    name = "armybuilder.events"
    verbose_name = "Events"

    def ready(self) -> None:
        from armybuilder.events import removals, revealed
        from armybuilder.forces import links
        from armybuilder.moderation import takedowns

        takedowns.register(removals.EVENT)
        takedowns.register(removals.ENTRY)
        links.finders["entry"] = revealed.find
        pre_delete.connect(removals.leave_with_account, settings.AUTH_USER_MODEL)
