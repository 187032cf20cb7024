"""A login lasts from its last use, and a guest who comes back is not erased."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.access import visitor_or_player
from accounts.actions import guests

View = Callable[[HttpRequest], HttpResponse]


def note_use(get_response: View) -> View:
    def serve(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        # Only where the page has asked who is there, so that it costs no query.
        is_known = request.session.accessed and response.status_code < 500
        if is_known and (player := visitor_or_player(request)):
            now = timezone.now()
            if request.session.get("used_on") != (today := now.date().isoformat()):
                request.session["used_on"] = today  # Saving it renews the session and its cookie.
            if player.temporary:
                guests.note_seen(guest=player, at=now)
        return response

    return serve
