from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("api/v1/", include("armybuilder.api.urls")),
    path("", include("armybuilder.web.pages.urls")),
    path("", include("armybuilder.web.builder.urls")),
    path("account/", include("armybuilder.web.account.urls")),
    path("admin/", admin.site.urls),
]
