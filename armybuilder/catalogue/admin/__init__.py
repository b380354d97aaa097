"""The data keeper's pages. Importing these modules registers them."""

from django.contrib import admin

from armybuilder.catalogue.admin import games, records

__all__ = ["games", "records"]

admin.site.site_header = admin.site.site_title = "Armybuilder admin"
admin.site.index_title = "Administration"
