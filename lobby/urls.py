from django.urls import path

from accounts.access import PARTICIPANTS, PLAYERS, WATCHERS, open_to
from lobby import starting, views, your_turn

urlpatterns = [
    *open_to(WATCHERS, path("", views.front_page, name="lobby")),
    *open_to(
        PARTICIPANTS,
        path("your-turn/", your_turn.page, name="your_turn"),
        path("your-turn/next/", your_turn.next_match, name="next_match"),
    ),
    *open_to(
        PLAYERS,
        path("matches/now/", starting.play_now, name="play_now"),
        path("matches/new/", starting.new_match, name="new_match"),
        path("matches/friend/", starting.friend_match, name="friend_match"),
        path("matches/quick/", starting.quick_match, name="quick_match"),
        path("matches/quick/accept/", starting.accept_search, name="accept_search"),
        path("matches/quick/stop/", starting.stop_search, name="stop_search"),
        path("matches/computer/", starting.computer_match, name="computer_match"),
        path("matches/<code:code>/meanwhile/", starting.meanwhile, name="meanwhile"),
    ),
]
