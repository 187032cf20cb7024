"""The standings in full: a page that prints, and a file for a spreadsheet."""

import csv

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import get_format, localize
from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.views.decorators.http import require_safe

from accounts.access import viewer_of
from accounts.names import marked
from events import access, perspective
from events.formats import format_of
from events.models import Event
from events.rules.results import Tally
from events.views.entering import unlisted_if_private

FIGURES = {
    "accuracy": pgettext_lazy("column", "accuracy (%)"),
    "buchholz": "buchholz",
    "solved": pgettext_lazy("column", "solved"),
}
"""Those of a format's figures that are a column of the results."""


@require_safe
def page(request: HttpRequest, code: str) -> HttpResponse:
    event = access.watched(code, viewer_of(request))
    headings, *rows = _table_of(event, is_marked=event.bots)
    context = {"event": event, "headings": headings, "rows": rows}
    return unlisted_if_private(event, render(request, "events/results.html", context))


@require_safe
def spreadsheet(request: HttpRequest, code: str) -> HttpResponse:
    event = access.watched(code, viewer_of(request))
    response = HttpResponse(
        "\N{BYTE ORDER MARK}",  # Without it Excel takes the file for Windows-1252.
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="results-{event.code}.csv"'},
    )
    # Where the comma marks decimals, spreadsheets expect semicolons.
    writer = csv.writer(response, delimiter=";" if get_format("DECIMAL_SEPARATOR") == "," else ",")
    writer.writerows([_as_text(cell) for cell in row] for row in _table_of(event))
    return unlisted_if_private(event, response)


def _table_of(event: Event, *, is_marked: bool = False) -> list[list[object]]:
    headings = {
        "rank": pgettext("column", "rank"),
        "name": pgettext("column", "name"),
        "score": pgettext("column", "score"),
        "played": pgettext("column", "played"),
    }
    figures = format_of(event).figures(event, Tally(0), None, None)
    headings |= {name: str(FIGURES[name]) for name in figures if name in FIGURES}
    rows = (row["shown"] for row in perspective.named_standings(event))
    named = (
        {
            **row,
            "name": gettext("Deleted player")
            if "deleted" in row
            else marked(row["name"], is_bot=is_marked),
        }
        for row in rows
    )
    return [list(headings.values()), *([row[key] for key in headings] for row in named)]


def _as_text(cell: object) -> str:
    """No allowed name starts like a formula, and none will become one if that rule changes."""
    text = str(localize(cell))
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
