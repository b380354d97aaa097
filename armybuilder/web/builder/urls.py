from django.urls import path

from armybuilder.web.builder import glossary

urlpatterns = [
    path("games/<slug:game>/glossary/", glossary.glossary, name="glossary"),
]
