"""What stands around every view: the closed portal's door, and a page for each refusal."""

from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.translation import gettext

from accounts.refusals import SignInFirst
from sockets.database import OUTAGE
from sockets.refusal import Refusal, TryAgain

OPEN_TO_VISITORS = ("/accounts/", "/language/", "/manifest.webmanifest", "/favicon.ico")
"""On a closed portal."""


class Gate:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_closed = settings.SIGNUP_CODE and not request.path.startswith(OPEN_TO_VISITORS)
        if is_closed and not request.user.is_authenticated:
            return _to_login(request)
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGE):
            # Rendered without the request, since its header would ask the database who is there.
            page = render_to_string("refusal.html", {"cause": TryAgain().words(gettext)})
            return HttpResponse(page, status=TryAgain.status)
        if not isinstance(error, Refusal):
            return None
        cause = error.words(gettext)
        if not request.accepts("text/html"):
            return JsonResponse({"code": error.code, "message": cause}, status=error.status)
        if isinstance(error, SignInFirst):
            return _to_login(request)
        return render(request, "refusal.html", {"cause": cause}, status=error.status)


def _to_login(request: HttpRequest) -> HttpResponse:
    """A form cannot be sent again afterwards, so that leads back to the page above it."""
    if request.method != "POST":
        return redirect_to_login(request.get_full_path())
    above = request.path.rstrip("/").rpartition("/")[0] + "/"
    return redirect_to_login(above if is_valid_path(above) else "/")
