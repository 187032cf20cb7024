"""Asking a named player for a match, and answering."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from accounts.access import player_named
from api.answers import PageNumber, doing, reading
from api.bodies import filled, takes
from api.callers import FOR_PLAYERS, holder_of
from api.schemas.common import Listed, Opened
from api.schemas.matches import Challenge
from api.schemas.players import Player
from challenges import actions, models
from challenges.access import own_challenges, read_own
from core.clock import Moment
from core.paging import page_at
from matches.access import check_fair_play
from matches.forms import TermsForm

router = Router(tags=["Challenges"])


@router.post(
    "/players/{name}/challenge",
    response=Challenge,
    openapi_extra=takes(TermsForm),
    auth=FOR_PLAYERS,
)
async def challenge_a_player(request: HttpRequest, name: str) -> HttpResponse:
    """A live one stands for 30 s, and for as long as its maker is waiting at `/api/me`."""
    (login, user), options = holder_of(request), filled(TermsForm, request).options()

    def make(now: Moment) -> Challenge:
        target = player_named(name, user.pk)
        check_fair_play(login, options, user, target)
        return _shown(actions.make(maker=user, target=target, options=options, now=now))

    return await doing(request, make)


@router.get("/challenges", response=Listed[Challenge], auth=FOR_PLAYERS)
async def open_challenges(request: HttpRequest, page: PageNumber = 1) -> HttpResponse:
    """Those made and those received, the oldest first."""
    _, user = holder_of(request)
    own = own_challenges(user.pk).open().select_related("maker", "target").order_by("pk")
    return await reading(lambda now: Listed[Challenge].of(page_at(own, page), _shown))


@router.get("/challenges/{code:code}", response=Challenge, auth=FOR_PLAYERS)
async def read_challenge(request: HttpRequest, code: str) -> HttpResponse:
    login, _ = holder_of(request)
    return await reading(lambda now: _shown(read_own(code, login.user_id)))


@router.post("/challenges/{code:code}/accept", response=Opened, auth=FOR_PLAYERS)
async def accept_challenge(request: HttpRequest, code: str) -> HttpResponse:
    """Answered with the code of the match, in which both are seated."""
    login, user = holder_of(request)

    def accept(now: Moment) -> Opened:
        found = read_own(code, user.pk)
        check_fair_play(login, found.options, found.maker, found.target)
        return Opened(code=actions.accept(code=code, user_id=user.pk, now=now).match_code)

    return await doing(request, accept)


@router.post("/challenges/{code:code}/decline", response={204: None}, auth=FOR_PLAYERS)
async def decline_challenge(request: HttpRequest, code: str) -> HttpResponse:
    _, user = holder_of(request)
    return await doing(request, lambda now: actions.decline(code=code, user_id=user.pk, now=now))


@router.post("/challenges/{code:code}/cancel", response={204: None}, auth=FOR_PLAYERS)
async def cancel_challenge(request: HttpRequest, code: str) -> HttpResponse:
    _, user = holder_of(request)
    return await doing(request, lambda now: actions.cancel(code=code, user_id=user.pk, now=now))


def _shown(found: models.Challenge) -> Challenge:
    people = {"maker": Player.of(found.maker), "target": Player.of(found.target)}
    return Challenge.like(
        found, casual=found.is_casual, match_code=found.match_code or None, **people
    )
