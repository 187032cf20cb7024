from django.urls import path

from accounts.access import PARTICIPANTS, WATCHERS, open_to
from lobby import views, your_turn

urlpatterns = [
    *open_to(WATCHERS, path("", views.front_page, name="lobby")),
    *open_to(
        PARTICIPANTS,
        path("your-turn/", your_turn.page, name="your_turn"),
        path("your-turn/next/", your_turn.next_match, name="next_match"),
    ),
]
