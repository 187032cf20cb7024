from django.urls import include, path, register_converter
from django.views.i18n import set_language

from portal import views
from sockets.codes import CodeConverter

register_converter(CodeConverter, "code")

urlpatterns = [
    path("", include("lobby.urls")),
    path("", include("battleship.urls")),
    path("trencadis/", include("trencadis.urls")),
    path("", include("moderation.urls")),
    path("accounts/", include("accounts.urls")),
    path("language/", set_language, name="set_language"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("favicon.ico", views.favicon),
]
