"""The ways into a match. Each works for a visitor who asks to play `as_guest`."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts.access import player_of, viewer_of
from accounts.guests import player_or_new_guest
from accounts.models import User
from accounts.return_to import post_only
from accounts.views import back, form_page, submit, valid
from core import clock, games
from matches.access import match_at
from matches.actions import searches, seats
from matches.forms import BoardForm, MatchForm, ModeForm
from matches.models import Match
from matches.refusals import AlreadyInAMatch, NobodyWaiting
from matches.rules.options import Options, Origin
from matches.rules.refusals import SeatTaken


@form_page
def new_match(request: HttpRequest) -> HttpResponse:
    form = MatchForm(request.POST) if request.method == "POST" else MatchForm.like(request.GET)

    def create() -> HttpResponse:
        user_id = player_or_new_guest(request).pk
        return redirect(
            "match", seats.create(user_id=user_id, options=form.options(), now=clock.now())
        )

    return submit(request, form, create, "matches/new.html")


@post_only
def friend_match(request: HttpRequest) -> HttpResponse:
    form = valid(ModeForm(request.POST))
    player = player_or_new_guest(request)
    options = form.options(private=True, origin=Origin.FRIEND)
    # Its link may have been sent already, so pressing again must not cancel it.
    waiting = Match.objects.filter(
        seats__user=player, seats__active=True, status="waiting", origin=Origin.FRIEND
    ).filter(game=options.game, board=options.board, mode=options.mode)
    if match := waiting.first():
        return redirect(match)
    return redirect("match", seats.create(user_id=player.pk, options=options, now=clock.now()))


@post_only
def quick_match(request: HttpRequest) -> HttpResponse:
    form = valid(BoardForm(request.POST))
    game, board = form.of_game.label, form.cleaned_data.get("board") or None
    user_id = player_or_new_guest(request).pk
    return redirect("match", seats.pair(user_id=user_id, now=clock.now(), game=game, board=board))


@post_only
def meanwhile(request: HttpRequest, code: str) -> HttpResponse:
    """Keep a waiting match's place in quick pairing, and play something else."""
    player, now = player_of(request), clock.now()
    match_at(code, viewer_of(request))
    pastimes: dict[str, Callable[[User, Options], HttpResponse]] = games.merged("pastimes")
    pastime = pastimes.get(request.POST.get("play", "")) or pastimes["computer"]
    try:
        return pastime(player, searches.keep_place(code=code, user_id=player.pk, now=now))
    except (SeatTaken, AlreadyInAMatch):
        return to_own_match(player)


@post_only
def accept_search(request: HttpRequest) -> HttpResponse:
    try:
        return redirect("match", searches.accept(player=player_of(request), now=clock.now()))
    except NobodyWaiting as refusal:
        if not request.accepts("text/html"):
            raise
        messages.info(request, refusal.words(gettext))
        return back(request)


@post_only
def stop_search(request: HttpRequest) -> HttpResponse:
    searches.stop(user_id=player_of(request).pk)
    return back(request) if request.accepts("text/html") else JsonResponse({})


def to_own_match(player: User) -> HttpResponse:
    own = Match.objects.live().filter(seats__user=player, seats__active=True)
    return redirect(own.first() or "lobby")
