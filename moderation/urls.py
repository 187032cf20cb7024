from django.urls import path

from accounts.access import ANYBODY, MODERATORS, PARTICIPANTS, REGISTERED, SELF_KEEPERS, open_to
from core import games
from moderation import views
from moderation.admin.lists import site

games.offered("admin")  # Each registers itself.

urlpatterns = [
    *open_to(PARTICIPANTS, path("report/", views.report, name="report")),
    *open_to(SELF_KEEPERS, path("accounts/delete/", views.delete_account, name="delete_account")),
    *open_to(
        REGISTERED,
        path("accounts/programs/bots/<int:bot_id>/delete/", views.delete_bot, name="delete_bot"),
    ),
    *open_to(MODERATORS, path("admin/", site.urls)),
    *open_to(
        ANYBODY,
        path("accounts/banned/", views.banned, name="banned"),
        path("accounts/banned/data/", views.banned_download, name="banned_download"),
        path("accounts/banned/delete/", views.banned_delete, name="banned_delete"),
    ),
]
