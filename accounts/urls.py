from allauth.account import views as allauth
from django.urls import include, path

from accounts import second_factor, views
from accounts.guests import as_a_visitor

urlpatterns = [
    path("guest/", views.guest, name="guest"),
    path("login/", as_a_visitor(allauth.login)),
    path("chat/", views.limit_chat, name="limit_chat"),
    path("challengers/", views.limit_challengers, name="limit_challengers"),
    path("password/reset/", views.password_reset),
    path("notices/<int:notice_id>/dismiss/", views.dismiss_notice, name="dismiss_notice"),
    path("notices/<int:up_to>/dismiss-all/", views.dismiss_notices, name="dismiss_notices"),
    path("2fa/totp/activate/", second_factor.TurnOn.as_view()),
    path("2fa/", include("allauth.mfa.urls")),
    path("", include("allauth.account.urls")),
]
