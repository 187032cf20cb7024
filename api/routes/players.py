"""The caller, other players, and the leaderboards."""

from typing import Annotated, Any, Literal

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from ninja import Query, Router

from accounts import rankings
from accounts.access import may_see, player_named
from accounts.searching import MAX_LENGTH
from agenda import frame
from agenda.consumers import OwnClient
from api import polls
from api.answers import After, PageNumber, encoded, reading
from api.callers import FOR_PLAYERS, PUBLIC, caller_of, holder_of
from api.schemas.common import Listed
from api.schemas.matches import of_any_game
from api.schemas.players import Me, Player, Profile, Rank
from core import games
from core.clock import Moment
from core.paging import page_at
from core.waiting import for_requests
from friends import circle
from matches import table
from matches.history import replayable_seats
from matches.perspective import record_of
from matches.rules.options import MAIN_GAME
from sockets.frames import encode

JSON_LINES = "application/jsonl"

router = Router(tags=["Players"])


@router.get("/me", response=Me, by_alias=True, auth=FOR_PLAYERS)
async def me(request: HttpRequest, after: After = None) -> HttpResponse:
    """Who the token is, and all that waits for them. A bot waits here for challenges."""
    _, user = holder_of(request)
    if after is not None:
        async with polls.held(OwnClient, request) as poll:
            await poll.wait(after=after ^ await for_requests(frame.turns_of, user.pk))
    agenda = (await for_requests(frame.of_each, [user.pk]))[user.pk]
    version = polls.version_of(encode(agenda.frame)) ^ agenda.turns
    own = {"name": user.username, "bot": user.is_bot, "version": version}
    return encoded(encode(own | agenda.frame))


@router.get("/players", response=Listed[Player], **PUBLIC)
async def find_players(
    request: HttpRequest,
    q: Annotated[str, Query(max_length=MAX_LENGTH, description="A part of the name.")],
    page: PageNumber = 1,
) -> HttpResponse:
    """The 30 shortest names that have this in them, whatever their letter case or accents."""

    def find(now: Moment) -> Listed[Player]:
        found = circle.found_by(caller_of(request).user, q, now)
        return Listed[Player].of(page_at(found, page), Player.of)

    return await reading(find)


@router.get("/players/{name}", response=Profile, **PUBLIC)
async def read_player(request: HttpRequest, name: str) -> HttpResponse:
    def read(now: Moment) -> Profile:
        viewer_id = caller_of(request).viewer.id
        player = player_named(name, viewer_id)
        owner = player.owner
        is_shown = owner and may_see(viewer_id, owner)
        return Profile.of(
            player,
            rank=rankings.rank_by_points(player, now.wall),
            owner=owner.username if owner and is_shown else None,
        )

    return await reading(read)


@router.get("/players/{name}/matches", response=of_any_game("record_shape"), **PUBLIC)
async def finished_matches(request: HttpRequest, name: str, page: PageNumber = 1) -> HttpResponse:
    """As JSON Lines, the latest first, with fleets and timed shots. `Link` names the next page.

    Private ones are for the player, and for a bot's owner.
    """

    def read() -> HttpResponse:
        viewer_id = caller_of(request).viewer.id
        seats = replayable_seats(player_named(name, viewer_id), viewer_id)
        found = page_at(seats.select_related("match").only("match__code", "match__ended_at"), page)
        response = HttpResponse(content_type=JSON_LINES)
        tables = table.read_all([seat.match.code for seat in found.rows])
        for match in (seat.match for seat in found.rows):
            played = tables[match.code]
            heading = {
                "code": match.code,
                "ended_at": (match.ended_at or timezone.now()).isoformat(),
                "turn_seconds": played.state.options.turn_seconds,
                "casual": played.state.is_casual,
            }
            response.write(encode(heading | record_of(played)) + "\n")
        if found.has_next:
            response["Link"] = f'<?page={page + 1}>; rel="next"'
        return response

    return await for_requests(read)


LEADERBOARDS = {
    MAIN_GAME: rankings.PEOPLE,
    "bots": rankings.BOTS,
    **games.merged("leaderboards"),
}
BoardName: Any = Literal[tuple(LEADERBOARDS)]


@router.get("/leaderboards/{board}", response=Listed[Rank], **PUBLIC)
async def leaderboard(request: HttpRequest, board: BoardName, page: PageNumber = 1) -> HttpResponse:
    def read(now: Moment) -> Listed[Rank]:
        ranking = LEADERBOARDS[board]
        found = page_at(ranking.rows(now.wall), page)
        ranks = {row: rank for rank, row in ranking.with_ranks(found.rows, found.skipped, now.wall)}
        return Listed[Rank].of(
            found,
            lambda row: Rank.like(
                row, rank=ranks[row], player=Player.of(getattr(row, "user", row))
            ),
        )

    return await reading(read)
