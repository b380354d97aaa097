from django.urls import path

from armybuilder.web.play import exchange, keeping, offline, table

urlpatterns = [
    path("play/<played_id>/log/", exchange.log, name="game-log"),
    path("play/<played_id>/watch/log/", exchange.public_log),
    path("f/<force_id>/play/", table.play_force, name="play"),
    path("frozen/<force_id>/play/", table.play_force, {"frozen": True}, name="frozen-play"),
    path("f/<force_id>/games/", keeping.my_games, name="force-games"),
    path("play/", keeping.my_games, name="my-games"),
    path("play/<played_id>/", table.resume, name="game"),
    path("play/<played_id>/watch/", table.watch, name="game-watch"),
    path("play/<played_id>/links/", keeping.links, name="game-links"),
    path("play/<played_id>/join/", keeping.join, name="game-join"),
    path("play/<played_id>/delete/", keeping.delete, name="game-delete"),
    path("play/<played_id>/opponents/", exchange.add_opponent),
    path("play/<played_id>/opponents/<uid>/", exchange.opponent),
    path("play/<played_id>/odds/", exchange.odds),
    path("service-worker.js", offline.service_worker),
    path("manifest.webmanifest", offline.manifest, name="manifest"),
    path("offline/", offline.offline, name="offline"),
]
