from django.contrib import admin
from django.urls import include, path

from armybuilder.api.reference import health
from armybuilder.web.pages import owning

handler404 = owning.not_found

urlpatterns = [
    path("api/v1/", include("armybuilder.api.urls")),
    path("", include("armybuilder.web.pages.urls")),
    path("", include("armybuilder.web.builder.urls")),
    path("", include("armybuilder.web.finishing.urls")),
    path("", include("armybuilder.web.play.urls")),
    path("", include("armybuilder.web.odds.urls")),
    path("", include("armybuilder.web.events.urls")),
    path("healthz", health),
    path("account/", include("armybuilder.web.account.urls")),
    path("admin/", admin.site.urls),
]
