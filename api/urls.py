from django.urls import path
from django.views.generic import RedirectView

from accounts.access import ANYBODY, READERS, open_to
from api import reference
from api.root import declared_routes

urlpatterns = [
    *open_to(
        READERS,
        *(path(near, RedirectView.as_view(pattern_name="api_reference")) for near in ("", "docs/")),
        path("docs", reference.page, name="api_reference"),
    ),
    # It is fetched with curl, which has no login.
    *open_to(ANYBODY, path("bot.py", reference.example_bot, name="example_bot")),
    declared_routes(),
]
