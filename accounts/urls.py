from django.urls import include, path

from accounts import views

urlpatterns = [
    path("password/reset/", views.password_reset),
    path("notices/<int:notice_id>/dismiss/", views.dismiss_notice, name="dismiss_notice"),
    path("", include("allauth.account.urls")),
]
