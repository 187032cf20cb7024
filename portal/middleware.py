"""What stands around every view: the closed portal's door, and a page for each refusal."""

import re
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext

from accounts import guests, way_back
from accounts.refusals import SignInFirst
from events.models import Entrant, Event, Pairing
from sockets import metrics, patience
from sockets.database import OUTAGE
from sockets.refusal import Refusal, TryAgain

OPEN_TO_VISITORS = (
    *("/accounts/", "/language/", "/privacy/", "/terms/", "/contact/"),
    *("/manifest.webmanifest", "/favicon.ico", "/robots.txt", "/service-worker.js", "/offline/"),
    "/api/bot.py",  # It is fetched with curl, which has no login.
)
"""On a closed portal."""

GROW_WITH_HISTORY = (
    *("/admin/", "/accounts/data/", "/accounts/delete/", "/accounts/programs/bots/"),
    "/accounts/banned/",
)


class Gate:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_closed = settings.SIGNUP_CODE and not request.path.startswith(OPEN_TO_VISITORS)
        if is_closed and not guests.may_enter(request) and not _is_part_of_an_event(request):
            return _to_own_event(request) or _to_login(request)
        is_long = request.path.startswith(GROW_WITH_HISTORY)
        with patience.having(patience.LONG if is_long else patience.USUAL):
            response = self.get_response(request)
        if response.status_code == 405 and not response.content:
            return _behind_a_button(request, allowed=response["Allow"])
        is_personal = request.session.accessed and SESSION_KEY in request.session
        if is_personal and "Cache-Control" not in response:
            # Or Back would show it to the next person at a shared computer.
            add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OUTAGE):
            metrics.count_refusal(TryAgain.code)
            return try_again_page()
        if not isinstance(error, Refusal):
            return None
        metrics.count_refusal(error.code)
        cause = error.words(gettext)
        if not request.accepts("text/html"):
            return JsonResponse({"code": error.code, "message": cause}, status=error.status)
        if isinstance(error, SignInFirst):
            return _to_login(request)
        if request.resolver_match and request.resolver_match.app_name == "admin":
            template = "moderation/admin/refusal.html"
            return render(request, template, {"cause": cause}, status=error.status)
        came_from = way_back.page_of(request) if request.method == "POST" else "/"
        context = {"cause": cause, "way_back": came_from}
        return render(request, "refusal.html", context, status=error.status)


def _is_part_of_an_event(request: HttpRequest) -> bool:
    """A PIN or a link admits to an event, and its guests to their own games and to reporting."""
    if settings.GUESTS == "off":
        return False
    if request.path.startswith(("/join/", "/events/")):
        return True
    if request.path == "/report/":
        return Entrant.objects.filter(user=request.user.pk or 0).exists()
    game = re.match(r"/(matches|trencadis/games)/(\w{10})/", request.path)
    is_help = request.path.endswith("/how-to-play/")
    own = Pairing.objects.filter(entrant__user=request.user.pk or 0)
    return own.exists() if is_help else bool(game and own.filter(game_code=game[2]).exists())


def _to_own_event(request: HttpRequest) -> HttpResponse | None:
    """For a guest who is let in for events alone, that is the front page."""
    if request.path != "/" or settings.GUESTS == "off" or not request.user.pk:
        return None
    event = Event.objects.unfinished().for_lists().entered_by(request.user.pk).last()
    return redirect(event or "join_by_pin")


def try_again_page() -> HttpResponse:
    """Rendered without the request, since its header would ask the database who is there."""
    page = render_to_string("refusal.html", {"cause": TryAgain().words(gettext)})
    return HttpResponse(page, status=TryAgain.status)


def _to_login(request: HttpRequest) -> HttpResponse:
    return redirect_to_login(way_back.page_of(request))


def _behind_a_button(request: HttpRequest, allowed: str) -> HttpResponse:
    context = {
        "cause": gettext("This address belongs to a button, and opening it does nothing."),
        "way_back": way_back.page_at_or_above(request.path),
    }
    response = render(request, "refusal.html", context, status=405)
    response["Allow"] = allowed
    return response
