"""Finding an event, joining it and following it."""

from django.conf import settings
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_safe

from accounts import guests
from accounts.access import player_of, visitor_or_player
from accounts.refusals import SignInFirst
from accounts.views import form_page, submit
from accounts.way_back import post_only
from events import perspective, pins
from events.actions import entering, organising
from events.actions.change import read
from events.forms import NameForm, PinForm
from events.models import Event
from events.refusals import Removed
from sockets import clock
from sockets.refusal import Refusal

LISTED = 20


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    if settings.SIGNUP_CODE and not guests.may_enter(request):
        return redirect("join_by_pin")
    events, user_id = Event.objects.for_lists().order_by("-pk"), request.user.pk or 0
    own = list(events.organised_or_entered_by(user_id)[:LISTED])
    others = events.public().exclude(pk__in=[event.pk for event in own])
    context = {
        "own": own,
        "current": others.unfinished()[:LISTED],
        "past": others.filter(ended_at__isnull=False, started_at__isnull=False)[:LISTED],
    }
    return render(request, "events/listing.html", context)


@form_page
def by_pin(request: HttpRequest) -> HttpResponse:
    form = PinForm(request.POST if request.method == "POST" else None)

    def enter() -> HttpResponse:
        now, browser = clock.now(), str(request.user.pk or request.META.get("CSRF_COOKIE"))
        address = guests.address_of(request)
        found = pins.look_up(
            form.cleaned_data["pin"], browser=browser, address=address, at=now.wall
        )
        if isinstance(found, Event):
            return redirect(found)
        login(request, entering.take_over(entrant=found, now=now))
        return redirect(found.event)

    return submit(request, form, enter, "events/pin.html")


@require_safe
def event(request: HttpRequest, code: str) -> HttpResponse:
    found = read(code)
    if found.organiser_id == request.user.pk:
        organising.note_address(event=found, address=guests.address_of(request))
    context = {**_context(request, found), "form": NameForm()}
    return unlisted_if_private(found, render(request, "events/event.html", context))


@post_only
def join(request: HttpRequest, code: str) -> HttpResponse:
    viewer = visitor_or_player(request)
    if viewer is None and (settings.GUESTS == "off" or not guests.asks_to_be_one(request)):
        raise SignInFirst
    if viewer and not viewer.is_let_in:
        raise SignInFirst
    found, form = read(code), NameForm(request.POST)

    def enter() -> HttpResponse:
        user = entering.join(
            code=code, user=viewer, name=form.cleaned_data["name"], now=clock.now()
        )
        if viewer is None:
            login(request, user)
        return redirect(found)

    return submit(request, form, enter, "events/event.html", **_context(request, found))


@post_only
def leave(request: HttpRequest, code: str) -> HttpResponse:
    entering.leave(code=code, user_id=player_of(request).pk)
    return redirect("event", code)


@post_only
def somebody_else(request: HttpRequest, code: str) -> HttpResponse:
    """A shared tablet changes hands. Whoever has played keeps their place, paused."""
    if viewer := visitor_or_player(request):
        entering.give_up_device(code=code, user_id=viewer.pk)
        logout(request)
    return redirect("event", code)


def unlisted_if_private(found: Event, response: HttpResponse) -> HttpResponse:
    if found.private:
        response["X-Robots-Tag"] = "noindex"
    return response


def _context(request: HttpRequest, found: Event) -> dict[str, object]:
    viewer = visitor_or_player(request)
    entrant = found.entrants.filter(user=viewer).first() if viewer else None
    why_closed = ""
    try:
        if entrant and entrant.removed:
            raise Removed
        entering.check_open(found)
    except Refusal as refusal:
        why_closed = refusal.words(gettext)
    return {
        "event": found,
        "entrant": entrant if entrant and not entrant.removed else None,
        "why_closed": why_closed,
        "is_organiser": found.organiser_id == request.user.pk,
        "may_watch": perspective.may_watch(found, viewer)
        and bool(viewer or not settings.SIGNUP_CODE),
        "takes_guests": settings.GUESTS != "off",
    }
