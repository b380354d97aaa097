from django.urls import path

from armybuilder.web.finishing import finish, shelf

urlpatterns = [
    path("f/<str:force_id>/auto-fill/", finish.finish, name="auto-fill"),
    path("f/<str:force_id>/finish/", finish.finish, name="finish"),
    path("games/<str:game_id>/shelf/", shelf.shelf, name="shelf"),
]
