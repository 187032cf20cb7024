"""Finding an event, joining it and following it."""

from contextlib import suppress

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts import guests
from accounts.access import (
    READERS,
    asks_to_be_a_guest,
    is_in_group,
    player_of,
    viewer_of,
    visitor_or_player,
)
from accounts.links import unlisted
from accounts.refusals import SignInFirst
from accounts.return_to import post_only
from accounts.views import form_page, note_opened, posted, submit, why_not
from core import clock
from core.limits import Quota
from events import access, pins
from events.actions import entering, hand_over
from events.formats import format_of
from events.forms import NameForm, PinForm
from events.models import Event
from events.refusals import Removed, TooManyNewGuests

LISTED = 20
NEW_GUESTS = Quota("entrants", limit=5000, seconds=24 * 60 * 60, refusal=TooManyNewGuests)
"""By address. A whole school may join at once, so there is no limit by the minute."""
PASSING_GUESTS = Quota("passing", limit=100, seconds=10 * 60, refusal=TooManyNewGuests)
"""By event and address: those who join and give the device up unplayed, and so never fill it."""


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    if not READERS.admits(viewer_of(request).who):
        return redirect("join_by_pin")
    events, user_id = Event.objects.for_lists().order_by("-pk"), request.user.pk or 0
    own = list(events.held().organised_or_entered_by(user_id)[:LISTED])
    others = access.listed_for(user_id, events).exclude(pk__in=[event.pk for event in own])
    context = {
        "own": own,
        "current": others.unfinished()[:LISTED],
        "past": others.filter(ended_at__isnull=False, started_at__isnull=False)[:LISTED],
    }
    return render(request, "events/listing.html", context)


@form_page
def by_pin(request: HttpRequest) -> HttpResponse:
    form = PinForm(posted(request))

    def enter() -> HttpResponse:
        now, browser = clock.now(), str(request.user.pk or request.META.get("CSRF_COOKIE"))
        address = guests.address_of(request)
        found = pins.look_up(
            form.cleaned_data["pin"], browser=browser, address=address, at=now.wall
        )
        if isinstance(found, Event):
            return redirect(found)
        viewer = visitor_or_player(request)
        if (heir := hand_over.take(entrant=found, viewer=viewer, now=now)) != viewer:
            guests.sign_in(request, heir)
        return redirect(found.event)

    return submit(request, form, enter, "events/pin.html")


@require_safe
def event(request: HttpRequest, code: str) -> HttpResponse:
    note_opened(request)
    found = access.event_at(code, viewer_of(request))
    context = {**_context(request, found), "form": NameForm()}
    return unlisted(render(request, "events/event.html", context), is_private=found.private)


@post_only
def join(request: HttpRequest, code: str) -> HttpResponse:
    viewer = visitor_or_player(request)
    if viewer is None and (settings.GUESTS == "off" or not asks_to_be_a_guest(request)):
        raise SignInFirst
    found, form = access.event_at(code, viewer_of(request)), NameForm(request.POST)

    def enter() -> HttpResponse:
        if viewer is None and _are_too_many_guests(request, code):
            raise TooManyNewGuests
        name, browser = form.cleaned_data["name"], request.META.get("CSRF_COOKIE", "")
        user = entering.join(code=code, user=viewer, name=name, browser=browser, now=clock.now())
        if viewer is None:
            guests.sign_in(request, user)
            NEW_GUESTS.spend(guests.address_of(request))
        return redirect(found)

    return submit(request, form, enter, "events/event.html", **_context(request, found))


@post_only
def leave(request: HttpRequest, code: str) -> HttpResponse:
    entering.leave(code=code, user=player_of(request))
    return redirect("event", code)


@post_only
def somebody_else(request: HttpRequest, code: str) -> HttpResponse:
    """A shared tablet changes hands. Whoever has played keeps their place, paused."""
    if viewer := visitor_or_player(request):
        has_left_the_list = entering.give_up_device(code=code, user=viewer, now=clock.now())
        logout(request)
        if has_left_the_list:
            with suppress(TooManyNewGuests):  # It is the next to join who is refused.
                PASSING_GUESTS.spend(f"{code}:{guests.address_of(request)}")
    return redirect("event", code)


def _are_too_many_guests(request: HttpRequest, code: str) -> bool:
    address = guests.address_of(request)
    return NEW_GUESTS.is_spent(address) or PASSING_GUESTS.is_spent(f"{code}:{address}")


def _context(request: HttpRequest, found: Event) -> dict[str, object]:
    viewer = visitor_or_player(request)
    is_a_contest = format_of(found).is_a_contest
    entrants = found.entrants.select_related("membership")
    entrant = entrants.filter(user=viewer).first() if viewer else None

    def check_door() -> None:
        if entrant and entrant.removed:
            raise Removed
        entering.check_open(found)
        access.check_may_enter(found, viewer, is_a_contest=is_a_contest)

    return {
        "event": found,
        "entrant": entrant if entrant and not entrant.removed else None,
        "is_removed": entrant and entrant.removed,
        "own_name": entrant and (entrant.membership or entrant).name,
        "why_closed": why_not(check_door),
        "is_organiser": request.user.pk in access.in_charge_of(found),
        "is_for_its_class": access.is_for_its_class(found, is_a_contest=is_a_contest),
        "is_of_group": is_in_group(request.user.pk, found.group_id),
        "may_watch": access.may_watch(found, viewer_of(request)),
        "takes_guests": settings.GUESTS != "off",
    }
