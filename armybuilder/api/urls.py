from django.urls import path, re_path

from armybuilder.api import complete, documents, forces, games, problems, reference

urlpatterns = [
    path("validate/", documents.Validate.as_view()),
    path("export/", documents.Export.as_view()),
    path("import/", documents.Import.as_view()),
    path("complete/", complete.Complete.as_view()),
    path("forces/", forces.Forces.as_view()),
    path("forces/<str:force_id>/", forces.OneForce.as_view(), name="api-force"),
    path("frozen/<str:frozen_id>/", forces.Frozen.as_view()),
    path("games/", games.Games.as_view()),
    path("games/<str:game>/", games.OneGame.as_view()),
    path("games/<str:game>/factions/", games.Factions.as_view()),
    path("games/<str:game>/units/", games.Units.as_view()),
    path("games/<str:game>/upgrades/", games.Upgrades.as_view()),
    path("games/<str:game>/uas/", games.Uas.as_view()),
    path("games/<str:game>/weapons/", games.Weapons.as_view()),
    path("games/<str:game>/traits/", games.Traits.as_view()),
    path("games/<str:game>/rulings/", games.Rulings.as_view()),
    path("games/<str:game>/versions/", games.Versions.as_view()),
    path("games/<str:game>/changes/", games.Changes.as_view()),
    path("schema/", reference.Schema.as_view(), name="api-schema"),
    path("docs/", reference.reference, name="api-reference"),
    path("", reference.reference),
    re_path(r"", problems.no_such_route),
]
