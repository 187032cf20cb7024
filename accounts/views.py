from allauth.account.views import password_reset as reset_by_mail
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import player_of
from accounts.actions import standing

form_page = require_http_methods(["GET", "HEAD", "POST"])


def back(request: HttpRequest, otherwise: str = "/") -> HttpResponse:
    """Return to the page of ours that the form names in `next`."""
    target = request.POST.get("next", "")
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    return redirect(target if is_ours else otherwise)


def password_reset(request: HttpRequest) -> HttpResponse:
    if not settings.HAS_MAIL:
        return render(request, "account/password_reset_without_mail.html")
    response: HttpResponse = reset_by_mail(request)
    return response


@require_POST
def dismiss_notice(request: HttpRequest, notice_id: int) -> HttpResponse:
    standing.dismiss_notice(user=player_of(request), notice_id=notice_id)
    return back(request)


@require_POST
def dismiss_notices(request: HttpRequest, up_to: int) -> HttpResponse:
    standing.dismiss_notices(user=player_of(request), up_to=up_to)
    return back(request)
