"""The standings in full, to print or for a spreadsheet, and the games behind them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.views.decorators.http import require_safe

from accounts.access import viewer_of
from accounts.links import unlisted
from accounts.names import marked
from core import clock, spreadsheets
from core.paging import number_in, page_of
from events import access, games_list
from events.formats import format_of
from events.models import Event
from events.rules.results import Tally
from events.standing_names import standings_for

FIGURES = {
    "accuracy": pgettext_lazy("column", "accuracy (%)"),
    "buchholz": "buchholz",
    "sonneborn": pgettext_lazy("column", "strength of wins"),
    "solved": pgettext_lazy("column", "solved"),
    "seconds": pgettext_lazy("column", "seconds"),
}
"""Those of a format's figures that are a column of the results."""


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    event = access.watched(code, viewer_of(request))
    headings, *rows = table_of(event, request.user.pk, is_marked=event.bots)
    ids = [row["shown"]["id"] for row in event.standings]
    context = {"event": event, "headings": headings, "rows": zip(ids, rows, strict=True)}
    return unlisted(render(request, "events/results.html", context), is_private=event.private)


@require_safe
def spreadsheet(request: HttpRequest, code: str) -> HttpResponse:
    event = access.watched(code, viewer_of(request))
    response = spreadsheets.download(
        request, table_of(event, request.user.pk), f"results-{event.code}"
    )
    return unlisted(response, is_private=event.private)


@require_safe
def games(request: HttpRequest, code: str) -> HttpResponse:
    """Everybody's, or those of one entrant. A league's or a cup's are all on one page."""
    viewer = viewer_of(request)
    event = access.watched(code, viewer)
    names = games_list.names_in(event, viewer.id)
    of = asked if (asked := number_in(request, "of")) in names else None
    found = games_list.listed(event, of)
    page = None if event.lineup else page_of(found, request)
    lines = games_list.played(event, page.rows if page else found, names, viewer)
    lines += games_list.to_come(event, names, clock.Moment(timezone.now(), clock.reckoned()), of)
    context = {"event": event, "lines": lines, "page": page, "of": of, "name": names.get(of or 0)}
    return unlisted(render(request, "events/games.html", context), is_private=event.private)


@require_safe
def game(request: HttpRequest, code: str, **which: int) -> HttpResponse:
    """A result's link. Whoever may not see the game is led to the list that has it."""
    viewer = viewer_of(request)
    event = access.watched(code, viewer)
    of_list = reverse("event_games", args=[code])
    if (pairing := event.pairings.filter(**which).first()) is None:
        return redirect(of_list)
    [line] = games_list.played(event, [pairing], {}, viewer)
    return redirect(line.url or f"{of_list}?of={pairing.entrant_id}")


def table_of(event: Event, viewer_id: int | None, *, is_marked: bool = False) -> list[list[object]]:
    headings = {
        "rank": pgettext("column", "rank"),
        "name": pgettext("column", "name"),
        "score": pgettext("column", "score"),
        "played": pgettext("column", "played"),
    }
    figures = format_of(event).figures(event, Tally(0), None, None)
    headings |= {name: str(FIGURES[name]) for name in figures if name in FIGURES}
    rows = (row["shown"] for row in standings_for(event, viewer_id))
    named = (
        {
            **row,
            "name": gettext("Deleted player")
            if "deleted" in row
            else marked(row["name"], is_bot=is_marked),
        }
        for row in rows
    )
    return [list(headings.values()), *([row.get(key, "") for key in headings] for row in named)]
