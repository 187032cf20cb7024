from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.access import player_of, visitor_or_player
from accounts.models import Block
from accounts.views import form_page, submit
from accounts.way_back import post_only
from battleship.actions import seats
from battleship.computer.levels import Level
from battleship.forms import ComputerForm, MatchForm
from battleship.rules.options import Mode
from lobby import showcase
from profiles.views import GRAPHED_ROWS as GRAPHED_ROWS
from profiles.views import block as block
from profiles.views import leaderboard as leaderboard
from profiles.views import profile as profile
from profiles.views import unblock as unblock
from sockets import clock
from trencadis import standings
from trencadis.standings import Campaign


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    context = showcase.lists(now)
    if viewer := visitor_or_player(request):
        campaign = Campaign.of(viewer.pk)
        context |= {
            "viewer": viewer,
            "kept_from": Block.objects.kept_from(viewer.pk),
            "next_level": campaign.next_to_win,
            "open_level": viewer.puzzles.open().filter(mode="level").first(),
            "streak": standings.streak(viewer.pk, now),
        }
    return render(request, "lobby/front_page.html", context)


@form_page
def new_match(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = MatchForm(request.POST if request.method == "POST" else None)

    def create() -> HttpResponse:
        code = seats.create(user_id=player.pk, options=form.options(), now=clock.now())
        return redirect("match", code)

    return submit(request, form, create, "lobby/new_match.html")


@post_only
def quick_match(request: HttpRequest) -> HttpResponse:
    return redirect("match", seats.pair(user_id=player_of(request).pk, now=clock.now()))


@form_page
def computer_match(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = ComputerForm(request.POST if request.method == "POST" else None)

    def create() -> HttpResponse:
        code = seats.challenge_computer(
            user_id=player.pk,
            level=Level(form.cleaned_data["level"]),
            mode=Mode(form.cleaned_data["mode"] or Mode.CLASSIC),
            now=clock.now(),
        )
        return redirect("match", code)

    return submit(request, form, create, "lobby/computer_match.html")
