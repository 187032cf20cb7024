from django.urls import path

from moderation import views
from moderation.admin.lists import site

urlpatterns = [
    path("report/", views.report, name="report"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("accounts/programs/bots/<int:bot_id>/delete/", views.delete_bot, name="delete_bot"),
    path("accounts/banned/", views.banned, name="banned"),
    path("accounts/banned/data/", views.banned_download, name="banned_download"),
    path("accounts/banned/delete/", views.banned_delete, name="banned_delete"),
    path("admin/", site.urls),
]
