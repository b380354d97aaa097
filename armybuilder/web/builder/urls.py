from django.urls import path

from armybuilder.web.builder import designer, glossary, views

urlpatterns = [
    path("f/<str:force_id>/edit/", views.builder, name="builder"),
    path("games/<slug:game_id>/design/", designer.designer, name="designer"),
    path("games/<slug:game_id>/glossary/", glossary.glossary, name="glossary"),
]
