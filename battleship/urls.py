from django.urls import path
from django.views.generic import TemplateView

from battleship import views

urlpatterns = [
    path("matches/<code:code>/", views.match, name="match"),
    path("matches/<code:code>/join/", views.join, name="join"),
    path("matches/<code:code>/replay/", views.replay_page, name="replay"),
    path("matches/<code:code>/analysis/", views.analysis, name="analysis"),
    path(
        "battleship/how-to-play/",
        TemplateView.as_view(template_name="battleship/how_to_play.html"),
        name="battleship_help",
    ),
]
