"""How far each of a group's people has got with each task."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, timedelta
from itertools import chain
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from accounts.models import Group, Membership
from accounts.searching import bare
from core import games
from core.compiled import compiled
from groups.models import Homework
from groups.tasks import Tally, Task, on_offer

MISSES_TO_BE_STUCK = 3
STATES = {
    "done": pgettext_lazy("a task", "done"),
    "late": pgettext_lazy("a task", "late"),
    "stuck": pgettext_lazy("a task", "stuck"),
    "begun": pgettext_lazy("a task", "begun"),
}


class Row(NamedTuple):
    place: Membership
    cells: list[tuple[Task, str]]
    """Each with one of `STATES`, or nothing."""

    @property
    def done(self) -> int:
        return sum(state in ("done", "late") for _, state in self.cells)


def state_of(tally: Tally | None, due: date) -> str:
    if tally is None:
        return ""
    if tally.done_at:
        return "late" if timezone.localdate(tally.done_at) > due else "done"
    return "stuck" if tally.misses >= MISSES_TO_BE_STUCK else "begun"


def tasks_of(group: Group, *, every_year: bool = False) -> list[Task]:
    """By their dates. Those of a game that is no longer installed are left out."""
    tasks, offered = list[Task](), on_offer()
    earlier: tuple[Task, ...] = ()
    for each in _homework_of(group.pk):
        set_on = timezone.localdate(each.created_at)
        for key in (key for key in each.tasks if key in offered):
            earlier += (Task(each.pk, key, set_on, each.due, earlier),)
            if every_year or group.year_began_at is None or each.created_at >= group.year_began_at:
                tasks.append(earlier[-1])
    return sorted(tasks, key=lambda task: task.due)


def keys_set_for(user_id: int) -> set[str]:
    """Not what they have set themselves."""
    return set(chain(*_set_for(user_id)))


@compiled
def _set_for(user_id: int) -> QuerySet[Homework, list[str]]:
    own = Membership.objects.in_force().led().filter(user=user_id).values("group")
    return Homework.objects.filter(group__in=own).values_list("tasks", flat=True)


@compiled
def _homework_of(group_id: int) -> QuerySet[Homework]:
    return Homework.objects.filter(group=group_id).order_by("pk")


def by_name(places: Iterable[Membership]) -> list[Membership]:
    return sorted(places, key=lambda place: bare(str(place)))


def grid(places: Iterable[Membership], tasks: Sequence[Task]) -> list[Row]:
    people, by_kind = by_name(places), defaultdict(list)
    for task in tasks:
        by_kind[task.kind].append(task)
    ids = [place.user_id for place in people]
    tallies = {
        pair: tally
        for kind, alike in by_kind.items()
        for pair, tally in kind.tallies(ids, alike).items()
    }
    return [
        Row(
            place,
            [(task, state_of(tallies.get((place.user_id, task)), task.due)) for task in tasks],
        )
        for place in people
    ]


def monday_of(at: datetime) -> date:
    day = timezone.localdate(at)
    return day - timedelta(days=day.weekday())


def weeks(
    user_ids: Collection[int], since: datetime
) -> tuple[list[str], dict[tuple[int, date], list[object]]]:
    """The labels, and by user and Monday a value for each. A week with no play has no entry."""
    columns: dict[str, dict[tuple[int, date], float]] = defaultdict(lambda: defaultdict(float))
    for figures_of in reversed(games.offered("weeks")):
        for label, values in figures_of(user_ids, since):
            column = columns[label]
            for week, value in values.items():
                column[week] += value
    played = sorted({week for column in columns.values() for week in column})
    return list(columns), {
        week: [round(each[week]) if week in each else "" for each in columns.values()]
        for week in played
    }
