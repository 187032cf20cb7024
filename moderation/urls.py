from django.urls import path

from moderation import views
from moderation.admin.lists import site

urlpatterns = [
    path("report/", views.report, name="report"),
    path("accounts/", views.account, name="account"),
    path("accounts/data/", views.download, name="download_data"),
    path("accounts/delete/", views.delete_account, name="delete_account"),
    path("admin/", site.urls),
]
