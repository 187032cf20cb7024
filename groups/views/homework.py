"""Setting homework, beginning it, and who needs help with it."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from accounts.actions import notifying
from accounts.models import Group, Membership
from accounts.return_to import post_only
from accounts.views import form_page, posted, submit
from core import clock, games, spreadsheets
from groups import access, progress, records, refusals
from groups.actions import homework
from groups.forms import HomeworkForm
from groups.tasks import Task, kinds
from sockets import presence

COLUMNS_SHOWN = 30
TRIES_SHOWN = 50
WEEKS_SHOWN = timedelta(weeks=45)


@form_page
def new(request: HttpRequest, code: str) -> HttpResponse:
    group, form = access.leading(code, request.user.pk).group, HomeworkForm(posted(request))

    def assign() -> HttpResponse:
        keys, due = form.cleaned_data["tasks"], form.cleaned_data["due"]
        homework.assign(group=group, keys=keys, due=due, at=timezone.now())
        return redirect("group_progress", code)

    context = {
        "group": group,
        "kinds": kinds().values(),
        "ticked": request.POST.getlist("tasks"),
        "set_before": {task.key for task in progress.tasks_of(group)},
    }
    return submit(request, form, assign, "groups/new_homework.html", **context)


@post_only
def take_back(request: HttpRequest, code: str, homework_id: int) -> HttpResponse:
    homework.take_back(group=access.leading(code, request.user.pk).group, homework_id=homework_id)
    return redirect("group_progress", code)


@post_only
def begin(request: HttpRequest, code: str, homework_id: int, key: str) -> HttpResponse:
    own = access.place_in(code, request.user.pk)
    task = _task_of(own.group, homework_id, key)
    notifying.note_opened([(own.user_id, own.group.get_absolute_url())])
    return redirect(task.kind.begin(own.user_id, task, clock.now(), asks="ask" in request.POST))


@require_safe
def grid(request: HttpRequest, code: str, template: str = "groups/progress.html") -> HttpResponse:
    own, asked = access.place_in(code, request.user.pk), request.GET.get("homework")
    every = progress.tasks_of(own.group)
    sheets = [list(tasks) for _, tasks in groupby(every, lambda task: task.homework_id)]
    chosen = [tasks for tasks in sheets if str(tasks[0].homework_id) == asked]
    shown = chosen or _nearest(sheets, timezone.localdate())
    rows = progress.grid(access.overseen_by(own), [task for tasks in shown for task in tasks])
    now = clock.Moment(timezone.now(), clock.reckoned())
    context = {
        "group": own.group,
        "own": own,
        "sheets": sheets,
        "shown": shown,
        "chosen": chosen and chosen[0][0],
        "rows": rows,
        "online": presence.on_some_page([row.place.user_id for row in rows], now),
        "stuck": [
            (row.place, task) for row in rows for task, state in row.cells if state == "stuck"
        ],
        "idle": [row.place for row in rows if not any(state for _, state in row.cells)],
    }
    return render(request, template, context)


def _nearest(sheets: Sequence[list[Task]], today: date) -> list[list[Task]]:
    """As many whole ones as fit, around the one that is due next."""
    shown = list(sheets)
    next_due = next((tasks[0].due for tasks in sheets if tasks[0].due >= today), today)
    while len(shown) > 1 and sum(map(len, shown)) > COLUMNS_SHOWN:
        del shown[0 if next_due - shown[0][0].due > shown[-1][0].due - next_due else -1]
    return shown


@require_safe
def spreadsheet(request: HttpRequest, code: str) -> HttpResponse:
    own = access.place_in(code, request.user.pk)
    in_words, tasks = "in-words" in request.GET, progress.tasks_of(own.group)
    with translation.override(translation.get_language() if in_words else "en"):
        table = records.homework_table(access.overseen_by(own), tasks, in_words=in_words)
        return spreadsheets.download(request, table, records.file_name("progress", own.group))


@require_safe
def tries(
    request: HttpRequest, code: str, place_id: int, homework_id: int, key: str
) -> HttpResponse:
    own = access.place_in(code, request.user.pk)
    place, task = access.person(own, place_id), _task_of(own.group, homework_id, key)
    made = task.kind.tries(place.user_id, task, TRIES_SHOWN)
    context = {
        "group": own.group,
        "place": place,
        "task": task,
        "state": progress.grid([place], [task])[0].cells[0][1],
        "tries": [each for each in made if access.may_see_try(own, place, each.at)],
    }
    return render(request, "groups/tries.html", context)


@require_safe
def person(request: HttpRequest, code: str, place_id: int) -> HttpResponse:
    own = access.place_in(code, request.user.pk)
    place = access.person(own, place_id)
    classes = access.places_of(own.user_id).filter(role="leader", group__kind="class")
    context = {
        "own": own,
        "row": progress.grid([place], progress.tasks_of(own.group)[::-1][: 2 * COLUMNS_SHOWN])[0],
        "other_classes": [each.group for each in classes.exclude(pk=own.pk)],
        "is_unfinished": True,
        **_weeks_of(own.group, place),
    }
    return render(request, "groups/person.html", context)


@require_safe
def weeks(request: HttpRequest, code: str, place_id: int) -> HttpResponse:
    """Once the games have worked out a little more. The page asks until nothing is left."""
    own = access.place_in(code, request.user.pk)
    place = access.person(own, place_id)
    more = [work_out(place.user_id) for work_out in games.offered("analysis")]
    context = {"is_unfinished": any(more), **_weeks_of(own.group, place)}
    return render(request, "groups/_weeks.html", context)


def _weeks_of(group: Group, place: Membership) -> dict[str, object]:
    """A club's leaders see nothing of the time before a member joined."""
    since = max(timezone.now() - WEEKS_SHOWN, place.joined_at)
    labels, values = progress.weeks([place.user_id], since)
    rows = [(monday, figures) for (_, monday), figures in reversed(values.items())]
    return {"group": group, "place": place, "labels": labels, "weeks": rows}


def _task_of(group: Group, homework_id: int, key: str) -> Task:
    for task in progress.tasks_of(group):
        if (task.homework_id, task.key) == (homework_id, key):
            return task
    raise refusals.NoSuchTask
