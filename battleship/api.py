"""Playing the computer, by the API."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from api.answers import doing
from api.bodies import filled, takes
from api.callers import FOR_PLAYERS, holder_of
from api.schemas.common import Opened
from battleship.forms import PracticeForm
from core.clock import Moment
from matches.actions import seats

router = Router(tags=["Matches"])


@router.post(
    "/matches/computer", response=Opened, openapi_extra=takes(PracticeForm), auth=FOR_PLAYERS
)
async def play_the_computer(request: HttpRequest) -> HttpResponse:
    """It starts when the fleet is placed. With `fires` false it replaces an unfinished one."""
    (login, _), form = holder_of(request), filled(PracticeForm, request)

    chosen = form.cleaned_data
    options = form.options(no_pause=not chosen["pause"], is_target_practice=not chosen["fires"])

    def begin(now: Moment) -> Opened:
        user_id, level = login.user_id, chosen["level"]
        return Opened(
            code=seats.challenge_computer(user_id=user_id, level=level, options=options, now=now)
        )

    return await doing(request, begin)
