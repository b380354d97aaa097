from django.urls import path

from armybuilder.web.events import building, desk, entry, handing_in, keys, players, setting_up

urlpatterns = [
    path("events/", players.my_events, name="my-events"),
    path("events/new/", setting_up.new_event, name="new-event"),
    path("e/<event_id>/", players.event_page, name="event"),
    path("e/<event_id>/build/", building.build, name="event-build"),
    path("e/<event_id>/hand-in/", handing_in.hand_in, name="hand-in"),
    path("e/<event_id>/key/<token>/", keys.open_desk, name="event-key"),
    path("e/<event_id>/link/", keys.replace_desk_link, name="event-link"),
    path("e/<event_id>/desk/", desk.desk, name="desk"),
    path("e/<event_id>/desk/add/", handing_in.add, name="desk-add"),
    path("e/<event_id>/desk/add-many/", desk.add_many, name="desk-add-many"),
    path("e/<event_id>/export/<to>/", desk.export, name="event-export"),
    path("e/<event_id>/settings/", setting_up.change, name="event-settings"),
    path("e/<event_id>/delete/", setting_up.delete, name="event-delete"),
    path("entry/<entry_id>/", entry.entry_page, name="entry"),
    path("entry/<entry_id>/<int:number>/", entry.entry_page, name="entry"),
    path("entry/<entry_id>/<int:number>/play/", entry.play_list, name="entry-play"),
    path("entry/<entry_id>/replace/", handing_in.replace, name="entry-replace"),
    path("entry/<entry_id>/withdraw/", entry.withdraw, name="entry-withdraw"),
    path("entry/<entry_id>/manage/", entry.manage, name="entry-manage"),
    path("entry/<entry_id>/key/<token>/", keys.open_entry, name="entry-key"),
    path("entry/<entry_id>/link/", keys.replace_entry_link, name="entry-link"),
    path("f/<force_id>/hand-in/", building.choose_event, name="force-hand-in"),
]
