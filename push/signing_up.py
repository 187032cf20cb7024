"""A guest who signs up is given a new login, and their device's calls must move to it."""

from functools import wraps

from django.http import HttpRequest, HttpResponse

from accounts.access import visitor_or_player
from accounts.guests import View
from push.actions import receivers
from push.models import Receiver


def keeping_calls(view: View) -> View:
    @wraps(view)
    def serve(request: HttpRequest) -> HttpResponse:
        here = Receiver.objects.filter(session__in=[request.session.session_key])
        device = here.first() if request.method == "POST" else None
        waiting = list(device.calls.all()) if device else []
        response = view(request)
        player, session_key = visitor_or_player(request), request.session.session_key
        if device and player and player.pk == device.user_id and session_key:
            receivers.carry_over(device=device, calls=waiting, user=player, session_key=session_key)
        return response

    return serve
