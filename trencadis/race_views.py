"""A race between friends, in one press."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts import guests
from accounts.return_to import post_only
from core import clock
from events.actions import entering, organising
from events.models import Status


@post_only
def race_a_friend(request: HttpRequest) -> HttpResponse:
    player, now = guests.player_or_new_guest(request), clock.now()
    terms = organising.Terms(gettext("A race between friends"), "race", minutes=3, rounds=3)
    # Its link may have been sent already.
    if waiting := player.organised.filter(status=Status.WAITING, name=terms.name).first():
        return redirect(waiting)
    with transaction.atomic():
        event = organising.create(
            organiser=player, terms=terms, address=guests.address_of(request), now=now
        )
        entering.join(code=event.code, user=player, now=now)
    return redirect(event)
