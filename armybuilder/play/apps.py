from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import pre_delete


class PlayConfig(AppConfig):
    name = "armybuilder.play"
    verbose_name = "Play"

    def ready(self) -> None:
        from armybuilder.moderation import takedowns
        from armybuilder.play import games

        takedowns.register(games.KIND)
        pre_delete.connect(games.leave_with_account, settings.AUTH_USER_MODEL)
