from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import viewer_of, visitor_or_player
from accounts.guests import player_or_new_guest
from accounts.models import User
from accounts.names import marked
from accounts.return_to import post_only
from accounts.views import why_not
from battleship import access, labels, replay
from battleship.actions import seats
from battleship.rules import seating
from battleship.rules.battle import Status
from battleship.rules.options import Options
from battleship.table import Table
from chat.perspective import limit_in
from core import clock


@require_safe
def match(request: HttpRequest, code: str) -> HttpResponse:
    found = access.match_at(code, viewer_of(request))
    viewer = visitor_or_player(request)
    battle = found.battle
    is_seated = viewer is not None and battle.side_of(viewer.pk) is not None
    context = {**_heading(found), "is_seated": is_seated}
    if viewer and is_seated:
        context["chat_limit"] = limit_in(found.room_id, viewer.pk)
        context["same_terms"] = _query_for(battle.options)
    if not is_seated and battle.status is Status.WAITING:
        context |= _invitation(found, viewer)
        page = "invitation"
    else:
        page = "private" if battle.options.private and not is_seated else "match"
    return _unlisted_if_private(found, render(request, f"battleship/{page}.html", context))


@post_only
def join(request: HttpRequest, code: str) -> HttpResponse:
    if visitor_or_player(request) is None:  # No guest is made only to be turned away.
        seating.check_open(access.match_at(code, viewer_of(request)).battle, to_temporary=True)
    seats.join(code=code, user_id=player_or_new_guest(request).pk, now=clock.now())
    return redirect("match", code)


@require_safe
def replay_page(request: HttpRequest, code: str) -> HttpResponse:
    found = replay.replayable(access.match_at(code, viewer_of(request)))
    context = {**_heading(found), "record": replay.record_of(found)}
    return _unlisted_if_private(found, render(request, "battleship/replay.html", context))


@require_safe
def analysis(request: HttpRequest, code: str) -> HttpResponse:
    found = replay.replayable(access.match_at(code, viewer_of(request)))
    seats = replay.analysis_of(found)
    response = JsonResponse({"seats": seats, "exercises": replay.exercises_in(seats)})
    patch_cache_control(response, private=True, max_age=replay.ANALYSIS_KEPT_SECONDS)
    return _unlisted_if_private(found, response)


def _invitation(found: Table, viewer: User | None) -> dict[str, object]:
    battle = found.battle
    is_for_guests = battle.options.private or battle.is_casual
    would_be_guest = viewer.temporary if viewer else settings.GUESTS == "on"
    return {
        "in_range": viewer is None or battle.options.admits(viewer.points),
        "is_for_guests": is_for_guests,
        "why_closed": viewer and why_not(lambda: access.check_may_join(found, viewer)),
        "is_against_bot": battle.players[0].bot_of is not None,
        "is_casual_for_viewer": is_for_guests and would_be_guest,
    }


def _query_for(options: Options) -> str:
    """What fills a challenge's form with these terms."""
    turn = "turn_days" if options.is_slow else "turn_seconds"
    terms = {name: getattr(options, name) for name in ("board", "mode", turn, "casual", "private")}
    return urlencode({name: value for name, value in terms.items() if value})


def _unlisted_if_private(found: Table, response: HttpResponse) -> HttpResponse:
    if found.battle.options.private:
        response["X-Robots-Tag"] = "noindex"
    return response


def _versus(found: Table) -> str:
    names = [
        marked(person.alias or person.name or _("Deleted player"), is_bot=person.is_bot)
        if person
        else _("Computer")
        for person in found.people
    ]
    if len(names) == 1:
        return _("%(name)s challenges you to Battleship") % {"name": names[0]}
    return _("%(one)s against %(other)s") % {"one": names[0], "other": names[1]}


def _heading(found: Table) -> dict[str, object]:
    """What a page says of a match. The table itself, with its fleets, never reaches a template."""
    battle = found.battle
    return {
        "code": found.code,
        "options": battle.options,
        "mode": labels.MODES[battle.options.mode],
        "board": labels.BOARDS[battle.options.board],
        "sea": {"size": battle.options.board.size, "ships": " ".join(battle.options.board.kinds)},
        "event_code": found.event_code,
        "versus": _versus(found),
        "computer": labels.LEVELS[found.computer] if found.computer else None,
        "is_over": battle.status is Status.OVER,
        "has_started": battle.started_at is not None,
    }
