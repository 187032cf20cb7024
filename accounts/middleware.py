"""A login lasts from its last use, and a guest who comes back is not erased."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.access import has_asked_who, visitor_or_player
from accounts.actions import guests

View = Callable[[HttpRequest], HttpResponse]


def note_use(get_response: View) -> View:
    def serve(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if has_asked_who(request, response) and (player := visitor_or_player(request)):
            now = timezone.now()
            if request.session.get("used_on") != (today := now.date().isoformat()):
                request.session["used_on"] = today  # Saving it renews the session and its cookie.
            if player.temporary:
                guests.note_seen(guest=player, at=now)
        return response

    return serve
