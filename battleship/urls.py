from django.urls import path
from django.views.generic import TemplateView

from accounts.access import PLAYERS, READERS, WATCHERS, open_to
from battleship import exercise_views, views

urlpatterns = [
    *open_to(
        WATCHERS,
        path("matches/<code:code>/", views.match, name="match"),
        path("matches/<code:code>/replay/", views.replay_page, name="replay"),
        path("matches/<code:code>/analysis/", views.analysis, name="analysis"),
        path(
            "battleship/how-to-play/",
            TemplateView.as_view(template_name="battleship/how_to_play.html"),
            name="battleship_help",
        ),
    ),
    *open_to(READERS, path("battleship/best-shot/", exercise_views.best_shot, name="best_shot")),
    *open_to(
        PLAYERS,
        path("matches/<code:code>/join/", views.join, name="join"),
        path("matches/<code:code>/shots/<int:step>/", exercise_views.try_again, name="try_again"),
        path("battleship/best-shot/<code:code>/", exercise_views.exercise, name="exercise"),
    ),
]
