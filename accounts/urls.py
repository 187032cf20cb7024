from allauth.account import views as allauth
from django.urls import include, path

from accounts import second_factor, views
from accounts.access import ANYBODY, REGISTERED, SIGNED_IN, open_to
from accounts.guests import as_a_visitor

_WAYS_IN_AND_OUT = (
    *("account_login", "account_logout", "account_signup", "account_inactive", "mfa_authenticate"),
    *("account_confirm_login_code", "account_confirm_email", "account_email_verification_sent"),
    *("account_reset_password", "account_reset_password_done"),
    *("account_reset_password_from_key", "account_reset_password_from_key_done"),
)

urlpatterns = [
    *open_to(
        ANYBODY,
        path("guest/", views.guest, name="guest"),
        path("login/", as_a_visitor(allauth.login)),
        path("password/reset/", views.password_reset),
    ),
    *open_to(
        SIGNED_IN,
        path("chat/", views.limit_chat, name="limit_chat"),
        path("challengers/", views.limit_challengers, name="limit_challengers"),
        path("notices/<int:notice_id>/dismiss/", views.dismiss_notice, name="dismiss_notice"),
        path("notices/<int:up_to>/dismiss-all/", views.dismiss_notices, name="dismiss_notices"),
    ),
    *open_to(
        REGISTERED,
        path("2fa/totp/activate/", second_factor.TurnOn.as_view()),
        path("2fa/", include("allauth.mfa.urls")),
        path("", include("allauth.account.urls")),
        but_for=dict.fromkeys(_WAYS_IN_AND_OUT, ANYBODY),
    ),
]
