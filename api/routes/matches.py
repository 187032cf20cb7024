"""Opening, joining and playing a match."""

from django import forms
from django.http import HttpRequest, HttpResponse
from ninja import Router

from accounts.access import Viewer
from accounts.models import User
from api import polls
from api.answers import After, PageNumber, claim_of, doing, encoded, reading
from api.bodies import filled, frame_of, takes
from api.callers import FOR_PLAYERS, PUBLIC, caller_of, holder_of
from api.schemas.commands import takes_commands
from api.schemas.common import Listed, Opened, next_page
from api.schemas.matches import MatchState, OpenMatch
from api.schemas.players import Player
from battleship.access import check_fair_play, check_may_watch, listed, match_at
from battleship.actions import play, seats
from battleship.computer.levels import Level
from battleship.consumers import MatchClient
from battleship.forms import BoardForm, ComputerForm, MatchForm
from battleship.models import Match
from battleship.refusals import PrivateMatch
from battleship.rules.options import Options
from core import clock
from core.clock import Moment
from core.database import for_players
from core.paging import page_at

router = Router(tags=["Matches"])


class PracticeForm(ComputerForm):
    pause = forms.BooleanField(
        label="The computer pauses before each shot", initial=True, required=False
    )
    fires = forms.BooleanField(label="The computer fires back", initial=True, required=False)


@router.get("/matches", response=Listed[OpenMatch], **PUBLIC)
async def open_matches(request: HttpRequest, page: PageNumber = 1) -> HttpResponse:
    """The public ones that have an empty seat, the newest first."""

    def read(now: Moment) -> Listed[OpenMatch]:
        found = page_at(listed().open_to_all().with_players().order_by("-pk"), page)
        items = list(map(_listed, found.rows))
        return Listed[OpenMatch](items=items, next_page=next_page(page, found.has_next))

    return await reading(read)


@router.post("/matches", response=Opened, openapi_extra=takes(MatchForm), auth=FOR_PLAYERS)
async def open_match(request: HttpRequest) -> HttpResponse:
    """Its host sends `start` once both fleets are placed. A person's token needs `casual`."""
    (login, user), options = holder_of(request), filled(MatchForm, request).options()
    check_fair_play(login, options, user)
    return await doing(
        request, lambda now: Opened(code=seats.create(user_id=user.pk, options=options, now=now))
    )


@router.post(
    "/matches/computer", response=Opened, openapi_extra=takes(PracticeForm), auth=FOR_PLAYERS
)
async def play_the_computer(request: HttpRequest) -> HttpResponse:
    """It starts when the fleet is placed. With `fires` false it replaces an unfinished one."""
    (login, _), form = holder_of(request), filled(PracticeForm, request)

    def begin(now: Moment) -> Opened:
        code = seats.challenge_computer(
            user_id=login.user_id,
            level=Level(form.cleaned_data["level"]),
            mode=form.chosen_mode(),
            board=form.chosen_board(),
            pause=form.cleaned_data["pause"],
            fires=form.cleaned_data["fires"],
            now=now,
        )
        return Opened(code=code)

    return await doing(request, begin)


@router.post("/matches/quick", response=Opened, openapi_extra=takes(BoardForm), auth=FOR_PLAYERS)
async def quick_pairing(request: HttpRequest) -> HttpResponse:
    """A bot meets only bots. A person's token needs the `skirmish`, which is never rated."""
    (login, user), form = holder_of(request), filled(BoardForm, request)
    check_fair_play(login, Options(board=form.chosen_board()), user)
    board = form.chosen_board() if form.cleaned_data["board"] else None
    return await doing(
        request, lambda now: Opened(code=seats.pair(user_id=user.pk, board=board, now=now))
    )


@router.post("/matches/{code:code}/join", response=Opened, auth=FOR_PLAYERS)
async def join_match(request: HttpRequest, code: str) -> HttpResponse:
    login, user = holder_of(request)

    def join(now: Moment) -> Opened:
        battle = match_at(code, Viewer.of(user)).battle
        host = User.objects.get(pk=battle.players[0].user_id or 0)
        check_fair_play(login, battle.options, host, user)
        seats.join(code=code, user_id=user.pk, now=now)
        return Opened(code=code)

    return await doing(request, join)


@router.get("/matches/{code:code}", response=MatchState, **PUBLIC)
async def read_match(request: HttpRequest, code: str, after: After = None) -> HttpResponse:
    """The state, as the caller may see it."""
    if after is not None:
        async with polls.held(MatchClient, request, code) as poll:
            state = await poll.state(after=after)
        if not state:
            raise PrivateMatch
        return encoded(state)

    def read() -> str | None:
        viewer, result = caller_of(request).viewer, play.sync(code=code, now=clock.now())
        check_may_watch(result.table, viewer)
        return result.bulletin.addressed_to(viewer.id)

    return encoded(await for_players(read))


@router.post(
    "/matches/{code:code}/commands",
    response={200: MatchState, 204: None},
    openapi_extra=takes_commands("Match", MatchClient.commands),
    auth=FOR_PLAYERS,
)
async def command_a_match(request: HttpRequest, code: str) -> HttpResponse:
    """Answered with the state after it, or with 204 for one who has just left a private match."""
    frame = frame_of(request)
    async with polls.held(MatchClient, request, code) as poll:
        return encoded(await poll.give(frame, claim_of(request)))


def _listed(match: Match) -> OpenMatch:
    host = match.seats.all()[0].user
    assert host is not None
    same = (name for name in OpenMatch.model_fields if name != "host")
    return OpenMatch(host=Player.of(host), **{name: getattr(match, name) for name in same})
