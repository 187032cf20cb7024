from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.access import visitor_or_player
from accounts.models import Block
from events.models import Entrant, Event
from lobby import showcase, starting
from lobby.starting import computer_match as computer_match
from lobby.starting import new_match as new_match
from lobby.starting import quick_match as quick_match
from profiles.views import GRAPHED_ROWS as GRAPHED_ROWS
from profiles.views import block as block
from profiles.views import leaderboard as leaderboard
from profiles.views import profile as profile
from profiles.views import unblock as unblock
from trencadis import standings
from trencadis.standings import Campaign


@require_safe
def front_page(request: HttpRequest) -> HttpResponse:
    now = timezone.now()
    context, viewer = showcase.lists(now), visitor_or_player(request)
    joinable = Q(private=False) | Q(
        pk__in=Entrant.objects.filter(user=request.user.pk or 0, removed=False).values("event")
    )
    context["events"] = Event.objects.unfinished().for_lists().filter(joinable).order_by("-pk")[:5]
    context["is_newcomer"] = starting.matches_finished_by(viewer) < starting.MATCHES_OF_A_NEWCOMER
    if viewer:
        campaign = Campaign.of(viewer.pk)
        context |= {
            "viewer": viewer,
            "has_progress": campaign.totals["stars"] or starting.matches_finished_by(viewer),
            "kept_from": Block.objects.kept_from(viewer.pk),
            "next_level": campaign.next_to_win,
            "open_level": viewer.puzzles.open().filter(mode="level").first(),
            "streak": standings.streak(viewer.pk, now),
        }
    return render(request, "lobby/front_page.html", context)
