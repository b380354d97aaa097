from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class HostingConfig(AppConfig):
    name = "armybuilder.hosting"

    def ready(self) -> None:
        from armybuilder.hosting.ratelimits import forgive_guesses

        user_logged_in.connect(forgive_guesses)
