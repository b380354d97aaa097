from django.urls import path

from armybuilder.web.odds import calculator, comparing

urlpatterns = [
    path("games/<game_id>/odds/", calculator.calculator, name="odds"),
    path("games/<game_id>/compare/", comparing.units, name="compare"),
    path("f/<force_id>/compare/", comparing.force, name="force-compare"),
    path("frozen/<force_id>/compare/", comparing.force, {"frozen": True}, name="frozen-compare"),
]
