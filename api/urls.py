from django.urls import path
from django.views.generic import RedirectView

from api import reference
from api.root import api

urlpatterns = [
    *(path(near, RedirectView.as_view(pattern_name="api_reference")) for near in ("", "docs/")),
    path("docs", reference.page, name="api_reference"),
    path("bot.py", reference.example_bot, name="example_bot"),
    path("", api.urls),
]
