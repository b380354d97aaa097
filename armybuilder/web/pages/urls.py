from django.urls import path

from armybuilder.web.pages import (
    history,
    importing,
    owning,
    printing,
    reference,
    sharing,
    starting,
    units,
    updating,
)

FROZEN = {"frozen": True}

urlpatterns = [
    # The busiest page comes first, since routes are tried in order.
    path("f/<force_id>/", sharing.share, name="share"),
    path("", starting.home, name="home"),
    path("new/", starting.new_force, name="new-force"),
    path("example/<game_id>/", starting.example, name="example"),
    path("import/", importing.import_force, name="import"),
    path("f/<force_id>/copy/", starting.copy, name="copy"),
    path("f/<force_id>/print/", printing.print_page, name="print"),
    path("f/<force_id>/export/<to>/", printing.export, name="export"),
    path("f/<force_id>/key/<token>/", owning.edit_link, name="edit-link"),
    path("f/<force_id>/links/", owning.links, name="links"),
    path("f/<force_id>/links/revoke/", owning.revoke, name="revoke"),
    path("f/<force_id>/delete/", owning.delete, name="delete"),
    path("f/<force_id>/undelete/", owning.undelete, name="undelete"),
    path("f/<force_id>/erase/", owning.erase, name="erase"),
    path("f/<force_id>/update/", updating.update, name="update"),
    path("f/<force_id>/history/", history.history, name="history"),
    path("f/<force_id>/history/<int:number>/", history.revision, name="revision"),
    path("f/<force_id>/history/<int:number>/restore/", history.restore, name="restore"),
    path("f/<force_id>/history/<int:number>/freeze/", history.freeze, name="freeze"),
    path("frozen/<force_id>/", sharing.frozen, name="frozen"),
    path("frozen/<force_id>/copy/", starting.copy, FROZEN, name="frozen-copy"),
    path("frozen/<force_id>/print/", printing.print_page, FROZEN, name="frozen-print"),
    path("frozen/<force_id>/export/<to>/", printing.export, FROZEN, name="frozen-export"),
    path("games/<game_id>/units/", units.units, name="units"),
    path("games/<game_id>/units/<path:unit_id>/", units.unit, name="unit"),
    path("games/<game_id>/rulings/", reference.rulings, name="rulings"),
    path("games/<game_id>/versions/", reference.catalogue_versions, name="versions"),
]
