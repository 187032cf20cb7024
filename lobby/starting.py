"""The ways into a match. Each works for a visitor who asks to play `as_guest`."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts.access import is_kept_in, player_of, viewer_of
from accounts.guests import player_or_new_guest
from accounts.models import User
from accounts.return_to import post_only
from accounts.views import back, form_page, submit, valid
from battleship.access import match_at
from battleship.actions import searches, seats
from battleship.computer.levels import Level
from battleship.forms import BoardForm, ComputerForm, GameForm, MatchForm
from battleship.models import Match
from battleship.refusals import AlreadyInAMatch, NobodyWaiting
from battleship.rules.board import Board
from battleship.rules.options import Mode, Options, Origin
from battleship.rules.refusals import SeatTaken
from core import clock
from trencadis.actions import games

MATCHES_OF_A_NEWCOMER = 3


def matches_finished_by(player: User | None) -> int:
    """Counted only as far as it matters."""
    finished = player.seats.filter(won__isnull=False) if player else Match.objects.none()
    return finished[:MATCHES_OF_A_NEWCOMER].count()


@post_only
def play_now(request: HttpRequest) -> HttpResponse:
    """Quick pairing, or for a newcomer or a pupil who is kept in, a skirmish with the computer."""
    player, now = player_or_new_guest(request), clock.now()
    finished = matches_finished_by(player)
    try:
        if finished >= MATCHES_OF_A_NEWCOMER and not is_kept_in(player):
            board = Board.SKIRMISH if player.temporary else Board.STANDARD
            return redirect("match", seats.pair(user_id=player.pk, now=now, board=board))
        level = Level.NORMAL if finished else Level.EASY
        return redirect("match", _against_computer(player, level, Board.SKIRMISH))
    except AlreadyInAMatch:
        return _to_own_match(player)


@form_page
def new_match(request: HttpRequest) -> HttpResponse:
    form = MatchForm(request.POST) if request.method == "POST" else MatchForm.like(request.GET)

    def create() -> HttpResponse:
        user_id = player_or_new_guest(request).pk
        return redirect(
            "match", seats.create(user_id=user_id, options=form.options(), now=clock.now())
        )

    return submit(request, form, create, "lobby/new_match.html")


@post_only
def friend_match(request: HttpRequest) -> HttpResponse:
    form = valid(GameForm(request.POST))
    player = player_or_new_guest(request)
    options = Options(
        form.chosen_mode(), private=True, origin=Origin.FRIEND, board=form.chosen_board()
    )
    # Its link may have been sent already, so pressing again must not cancel it.
    waiting = Match.objects.filter(
        seats__user=player, seats__active=True, status="waiting", origin=Origin.FRIEND
    ).filter(board=options.board, mode=options.mode)
    if match := waiting.first():
        return redirect(match)
    return redirect("match", seats.create(user_id=player.pk, options=options, now=clock.now()))


@post_only
def quick_match(request: HttpRequest) -> HttpResponse:
    form = valid(BoardForm(request.POST))
    board = form.chosen_board() if form.cleaned_data["board"] else None
    user_id = player_or_new_guest(request).pk
    return redirect("match", seats.pair(user_id=user_id, now=clock.now(), board=board))


@form_page
def computer_match(request: HttpRequest) -> HttpResponse:
    form = ComputerForm(request.POST if request.method == "POST" else None)

    def create() -> HttpResponse:
        player, level = player_or_new_guest(request), Level(form.cleaned_data["level"])
        code = _against_computer(player, level, form.chosen_board(), form.chosen_mode())
        return redirect("match", code)

    return submit(request, form, create, "lobby/computer_match.html")


@post_only
def meanwhile(request: HttpRequest, code: str) -> HttpResponse:
    """Keep a waiting match's place in quick pairing, and play the computer or a mosaic."""
    player, now = player_of(request), clock.now()
    match_at(code, viewer_of(request))
    try:
        board = searches.keep_place(code=code, user_id=player.pk, now=now)
        if request.POST.get("play") == "mosaic":
            return redirect(games.next_level(user_id=player.pk, now=now))
        return redirect("match", _against_computer(player, Level.NORMAL, board))
    except (SeatTaken, AlreadyInAMatch):
        return _to_own_match(player)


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


def _against_computer(player: User, level: Level, board: Board, mode: Mode = Mode.CLASSIC) -> str:
    return seats.challenge_computer(
        user_id=player.pk, level=level, mode=mode, board=board, now=clock.now()
    )


def _to_own_match(player: User) -> HttpResponse:
    own = Match.objects.live().filter(seats__user=player, seats__active=True)
    return redirect(own.first() or "lobby")
