"""What a player can learn from their finished matches: their skill, and their costly shots."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet

from accounts.access import oversees
from battleship import replay
from battleship.computer.exercises import clear_best
from battleship.models import Exercise
from battleship.rules.battle import battle_of
from battleship.rules.chart import Chart, chart_of
from battleship.rules.grid import Cell
from battleship.rules.notation import chart_view
from core.compiled import compiled
from core.refusal import NotFound
from matches.models import Seat
from matches.rules.state import Side
from matches.table import Table

LATEST_MATCHES = 20
FEWEST_SHOTS = 10
"""Fewer say little about a player."""


@dataclass(frozen=True, slots=True)
class Position:
    chart: Chart
    heat: list[int]
    match_id: int | None = None
    played: Cell | None = None

    def as_asked(self) -> dict[str, object]:
        view = chart_view(self.chart)
        return {"sea": view["sea"], "sunk": view["ships"], "heat": self.heat}

    def as_columns(self) -> dict[str, object]:
        whence = {"match_id": self.match_id, "played": str(self.played or "")}
        return {"board": self.chart.board.value, **self.as_asked(), **whence}


class Runs(NamedTuple):
    current: int
    longest: int


class Played(NamedTuple):
    match_id: int
    code: str
    side: int
    skill: int | None
    """None until the match has been analysed."""


def latest_played(user_id: int) -> list[Played]:
    """Newest first."""
    return [
        Played(pk, code, side, skills[side] or 0 if is_analysed else None)
        for pk, code, side, is_analysed, *skills in _with_skills(user_id)[:LATEST_MATCHES]
    ]


@compiled
def _with_skills(user_id: int) -> QuerySet[Seat, Any]:
    own = Seat.objects.filter(user=user_id, active=False, moves__gte=FEWEST_SHOTS)
    counted = own.filter(match__refunded=False, match__game="battleship").order_by("-pk")
    analysis = (f"match__analysis__{name}" for name in ("pk", "host_skill", "joiner_skill"))
    return counted.values_list("match", "match__code", "number", *analysis)


def analyse_one_more(user_id: int) -> bool:
    """The newest match that has no analysis yet, which takes a worker a second or two."""
    if played := next((each for each in latest_played(user_id) if each.skill is None), None):
        replay.analysis_of(replay.finished(played.code))
    return played is not None


def next_mistake_of(user_id: int) -> Position | None:
    """The costliest shot that they have not yet faced, in the newest match that has one.

    A player who overlooks a cell goes on overlooking it, so each is asked about once a match.
    """
    analyse_one_more(user_id)
    seats = [each for each in latest_played(user_id) if each.skill is not None]
    asked_about: dict[int | None, set[int]] = defaultdict(set)
    faced = Exercise.objects.filter(user=user_id, match__in=[seat.match_id for seat in seats])
    for match_id, heat in faced.filter(counts=True).values_list("match", "heat"):
        asked_about[match_id].update(clear_best(heat))
    for seat in seats:
        found = replay.finished(seat.code)
        shots = _verdicts(found, Side(seat.side))
        costs = {
            index: shot["best_chance"] - shot["chance"]
            for index, shot in enumerate(shots)
            if (best := clear_best(shot["heat"]))
            and shot["chance"] < min(shot["heat"][cell] for cell in best)
            and asked_about[found.id].isdisjoint(best)
        }
        if costs:
            return _position(found, Side(seat.side), max(costs, key=costs.__getitem__))
    return None


def position_at(found: Table, step: int) -> Position:
    """Before a shot of a finished match, counted from 1 over both players."""
    shots = found.state.moves
    if not 1 <= step <= len(shots):
        raise NotFound
    side = Side(shots[step - 1].by)
    return _position(found, side, sum(shot.by == side for shot in shots[: step - 1]))


def _verdicts(found: Table, side: Side) -> Any:
    return replay.analysis_of(found)[side]["shots"]


def _position(found: Table, side: Side, index: int) -> Position:
    battle = battle_of(found.state)
    targets = battle.moves_of(side)
    chart = chart_of(battle.fleet_of(side.other), targets[:index], battle.board)
    return Position(chart, _verdicts(found, side)[index]["heat"], found.id, targets[index])


def read_own(code: str, user_id: int) -> Exercise:
    exercise = Exercise.objects.filter(code=code, user=user_id).first()
    if exercise is None:
        raise NotFound
    return exercise


def shown_to(code: str, user_id: int) -> Exercise:
    """Their own, or an answered one of somebody whose group they lead, but for the day's five."""
    found = Exercise.objects.filter(code=code).first()
    if found is None:
        raise NotFound
    is_for_leaders = found.answer and not found.day
    if found.user_id == user_id or (
        is_for_leaders and oversees(user_id, found.user_id, found.created_at)
    ):
        return found
    raise NotFound


def best_cells(exercise: Exercise) -> list[Cell]:
    """The likeliest first."""
    best = sorted(clear_best(exercise.heat), key=lambda index: -exercise.heat[index])
    return [exercise.cells[index] for index in best]


def runs_of(user_id: int | None) -> Runs:
    runs = Exercise.objects.filter(user=user_id or 0, run__isnull=False)
    latest = runs.order_by("-pk").values_list("run", flat=True).first()
    return Runs(latest or 0, runs.aggregate(longest=Max("run"))["longest"] or 0)
