from django.apps import AppConfig


class ForcesConfig(AppConfig):
    name = "armybuilder.forces"

    def ready(self) -> None:
        from armybuilder.forces.store import removals
        from armybuilder.moderation import takedowns

        takedowns.register(removals.FORCE)
        takedowns.register(removals.FROZEN)
