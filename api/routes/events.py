"""Finding, entering and running an event."""

from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from ninja import Router

from accounts.access import REGISTERED
from accounts.guests import address_of
from api import polls
from api.answers import After, PageNumber, doing, encoded, reading
from api.bodies import filled, takes
from api.callers import FOR_PLAYERS, PUBLIC, Token, caller_of, holder_of
from api.schemas.common import Listed, Opened
from api.schemas.events import Event, EventState, Standing
from core import clock
from core.clock import Moment
from core.paging import page_at
from core.waiting import for_requests
from events import models, perspective
from events.access import listed_for, watched
from events.actions import entering, organising
from events.consumers import EventClient
from events.forms import EventForm
from events.standing_names import standings_for

router = Router(tags=["Events"])


@router.get("/events", response=Listed[Event], **PUBLIC)
async def list_events(request: HttpRequest, page: PageNumber = 1) -> HttpResponse:
    """The public ones and the caller's own, the newest first."""
    user_id = caller_of(request).viewer.id or 0

    def find(now: Moment) -> Listed[Event]:
        events = models.Event.objects.defer("standings").order_by("-pk")
        # As a subquery it would have every event read, on a portal where few are public.
        own = list(events.organised_or_entered_by(user_id).values_list("pk", flat=True))
        public = listed_for(user_id, events)
        found = page_at(public | events.filter(pk__in=own), page)
        return Listed[Event].of(found, lambda each: Event.like(each, entrants=each.headcount))

    return await reading(find)


@router.post("/events", response=Opened, openapi_extra=takes(EventForm), auth=Token(REGISTERED))
async def organise_an_event(request: HttpRequest) -> HttpResponse:
    """A `starts_at` with no offset is in UTC."""
    (_, user), language = holder_of(request), translation.get_language()

    def create(now: Moment) -> Opened:
        with translation.override(language):
            terms = filled(EventForm, request).terms()
        event = organising.create(organiser=user, terms=terms, now=now, address=address_of(request))
        return Opened(code=event.code)

    return await doing(request, create)


@router.get("/events/{code:code}", response=EventState, **PUBLIC)
async def read_event(request: HttpRequest, code: str, after: After = None) -> HttpResponse:
    """An entrant is paired only while they wait here. Their game is then at `your_url`."""
    if after is not None:
        async with polls.held(EventClient, request, code) as poll:
            if await poll.wait(after=after):
                return encoded(poll.heard["state"])
    bulletin = await for_requests(
        lambda: perspective.Bulletin(watched(code, caller_of(request).viewer))
    )
    return encoded(bulletin.addressed_to(caller_of(request).viewer.id, clock.reckoned()))


@router.get("/events/{code:code}/standings", response=Listed[Standing], **PUBLIC)
async def standings(request: HttpRequest, code: str, page: PageNumber = 1) -> HttpResponse:
    def find(now: Moment) -> Listed[Standing]:
        event = watched(code, caller_of(request).viewer)
        found = page_at(standings_for(event, caller_of(request).viewer.id), page)
        return Listed[Standing].of(found, lambda row: Standing(**row["shown"]))

    return await reading(find)


@router.post("/events/{code:code}/join", response=Opened, auth=FOR_PLAYERS)
async def join_event(request: HttpRequest, code: str) -> HttpResponse:
    """For a bot, in an event for bots. Joining again ends a pause."""
    login, user = holder_of(request)
    login.check_may_compete()

    def join(now: Moment) -> Opened:
        entering.join(code=code, user=user, now=now)
        return Opened(code=code)

    return await doing(request, join)


@router.post("/events/{code:code}/leave", response={204: None}, auth=FOR_PLAYERS)
async def leave_event(request: HttpRequest, code: str) -> HttpResponse:
    """A pause. A game in play goes on."""
    _, user = holder_of(request)
    return await doing(request, lambda now: entering.leave(code=code, user=user))


@router.post("/events/{code:code}/{control}", response={204: None}, auth=FOR_PLAYERS)
async def run_event(
    request: HttpRequest, code: str, control: Literal["start", "next", "end"]
) -> HttpResponse:
    """The organiser's. `next` skips the wait for a round."""
    _, user = holder_of(request)

    def act(now: Moment) -> None:
        organising.CONTROLS[control](code=code, by=user.pk, now=now)

    return await doing(request, act)
