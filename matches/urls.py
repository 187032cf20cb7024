from django.urls import path

from accounts.access import PLAYERS, WATCHERS, open_to
from matches import starting, views

urlpatterns = [
    *open_to(
        PLAYERS,
        path("matches/new/", starting.new_match, name="new_match"),
        path("matches/friend/", starting.friend_match, name="friend_match"),
        path("matches/quick/", starting.quick_match, name="quick_match"),
        path("matches/quick/accept/", starting.accept_search, name="accept_search"),
        path("matches/quick/stop/", starting.stop_search, name="stop_search"),
        path("matches/<code:code>/meanwhile/", starting.meanwhile, name="meanwhile"),
        path("matches/<code:code>/join/", views.join, name="join"),
    ),
    *open_to(WATCHERS, path("matches/<code:code>/", views.match, name="match")),
]
