"""A group's work as tables, for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import HttpRequest
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext, pgettext

from accounts.models import Group, Membership
from core import spreadsheets
from core.spreadsheets import Table
from events import seasons
from events.views.results import table_of
from groups import progress
from groups.tasks import Task


def homework_table(
    places: Iterable[Membership], tasks: Sequence[Task], *, in_words: bool
) -> Iterator[list[object]]:
    """For programs, a task is headed by its key. People also get its day, and each total."""
    headings = (task.label if in_words else task.key for task in tasks)
    yield [pgettext("column", "name"), *headings, *[progress.STATES["done"]] * in_words]
    if in_words:
        yield [gettext("Due on"), *(task.due.isoformat() for task in tasks), ""]
    for row in progress.grid(places, tasks):
        states = (progress.STATES.get(state, "") for _, state in row.cells)
        yield [str(row.place), *states, *[row.done] * in_words]


def season_table(table: seasons.Table) -> Iterator[list[object]]:
    yield [
        pgettext("column", "rank"),
        pgettext("column", "name"),
        pgettext("column", "score"),
        pgettext("column", "played"),
    ]
    for place in table.places:
        yield [place.rank, place.name, place.line.score, place.line.played]


def file_name(kind: str, group: Group) -> str:
    return slugify(f"{kind} {group.name} {timezone.localdate()}")


def archive_of(request: HttpRequest, group: Group) -> bytes:
    """Of all its years."""
    places = progress.by_name(group.memberships.led().select_related("user"))
    tasks = progress.tasks_of(group, every_year=True)
    tables: dict[str, Table] = {
        "homework": homework_table(places, tasks, in_words=True),
        "weeks": _weeks(group, places),
    }
    for event in group.events.filter(started_at__isnull=False):
        name = f"{event.created_at:%Y-%m-%d}-{slugify(event.name)}-{event.code}"
        tables[f"events/{name}"] = table_of(event, request.user.pk)
    tables |= {f"season-{t.number}": season_table(t) for t in seasons.every(group) if t.events}
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, table in tables.items():
            archive.writestr(f"{name}.csv", spreadsheets.text_of(request, table))
    return file.getvalue()


def _weeks(group: Group, places: list[Membership]) -> Iterator[list[object]]:
    by_user = {place.user_id: place for place in places}
    since = min((place.joined_at for place in places), default=group.created_at)
    labels, values = progress.weeks(by_user, since)
    yield [pgettext("column", "name"), gettext("Week of"), *labels]
    for (user_id, monday), figures in values.items():
        if monday >= progress.monday_of(by_user[user_id].joined_at):
            yield [str(by_user[user_id]), monday.isoformat(), *figures]
