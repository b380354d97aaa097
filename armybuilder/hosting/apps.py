from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.db.backends.signals import connection_created


class HostingConfig(AppConfig):
    name = "armybuilder.hosting"

    def ready(self) -> None:
        from armybuilder.hosting.health import renew_if_read_only
        from armybuilder.hosting.ratelimits import forgive_guesses

        user_logged_in.connect(forgive_guesses)
        connection_created.connect(renew_if_read_only)
