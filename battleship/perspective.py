"""What one viewer may see of a match. It is built by adding fields, never by removing them."""

from dataclasses import dataclass
from itertools import takewhile

from django.urls import reverse

from battleship.rules import hurrying, presence, seating, slow, turns
from battleship.rules.battle import SIDES, Battle, Side, Status
from battleship.rules.chart import Chart
from battleship.rules.fleet import Ship
from battleship.table import Table

View = dict[str, object]


@dataclass(frozen=True, slots=True)
class Scene:
    """What everybody may see, worked out once for all of a change's viewers."""

    battle: Battle
    now: int
    common: View
    seats: list[View]
    charts: list[Chart]

    def seen_by(self, user_id: int | None) -> View:
        battle = self.battle
        you = battle.side_of(user_id)
        seats: list[View | None] = [None, None]
        for side, player in zip(SIDES, battle.players, strict=False):
            sunk = self.charts[side].sunk
            known = player.fleet if side is you or battle.outcome else sunk
            ships = [{**ship_view(ship), "sunk": ship in sunk} for ship in known]
            seats[side] = {**self.seats[side], "ships": ships}
        return {
            **self.common,
            "you": you,
            "can_start": seating.can_start(battle, you),
            "can_free_seat": seating.can_free_seat(battle, you, self.now),
            "can_claim": presence.can_claim(battle, you, self.now),
            "seats": seats,
        }


def scene_of(table: Table, now: int) -> Scene:
    battle, outcome = table.battle, table.battle.outcome
    sides = SIDES[: len(battle.players)]
    charts = [battle.chart_of(side) for side in sides]
    last = battle.shots[-1] if battle.shots else None
    playing = battle.status is Status.PLAYING
    # A command that waited may read a turn which began after its own moment.
    time_left = min(max(battle.turn_ends_at - now, 0), battle.pace.turn_ms)
    placing_ends = hurrying.placing_ends_at(battle)
    if battle.options.is_slow and battle.status is Status.PLACING:
        placing_ends = slow.deadline(battle)
    place_by = seating.host_must_place_by(battle)
    common: View = {
        "type": "state",
        "version": table.version,
        "status": battle.status,
        "mode": battle.options.mode,
        "board": battle.options.board,
        "turn_seconds": battle.options.turn_seconds,
        "origin": battle.options.origin,
        "private": battle.options.private,
        "casual": battle.is_casual,
        "capped": battle.capped,
        "started": battle.started_at is not None,
        "turn": battle.turn,
        "remaining_ms": time_left if playing else None,
        "shots_left": battle.shots_left if playing else None,
        "timed_out": turns.ran_out_for(battle),
        "host_placing_ms": None if place_by is None else max(place_by - now, 0),
        "placing_ms": None if placing_ends is None else max(placing_ends - now, 0),
        "last_shot": {"by": last.by, "cell": str(last.cell)} if last else None,
        "winner": outcome.winner if outcome else None,
        "ending": outcome.ending if outcome else None,
        "cause": outcome.cause if outcome else None,
        "refunded": table.refunded,
        "series": table.series,
        "rematch_offered_by": battle.rematch_offered_by,
        "rematch_url": reverse("match", args=[table.rematch_code]) if table.rematch_code else None,
    }
    if battle.options.is_slow and last:
        in_a_row = takewhile(lambda shot: shot.by is last.by, reversed(battle.shots))
        common["last_turn"] = [str(shot.cell) for shot in in_a_row][::-1]
    seats = [
        {
            **identity(table, side),
            "placed": bool(battle.players[side].fleet),
            "connected": battle.players[side].connected,
            "sea": sea_of(charts[side]),
        }
        for side in sides
    ]
    return Scene(battle, now, common, seats, charts)


def identity(table: Table, side: Side) -> View:
    person = table.people[side]
    if person is None:
        return {"name": f"Computer ({table.computer})", "computer": table.computer, "points": None}
    return {
        "name": person.alias or person.name or "Deleted player",
        **({"alias": True} if person.alias else {}),
        **({"account": person.name} if person.alias and not table.event_code else {}),
        "deleted": person.name is None,
        "guest": person.is_temporary,
        "bot": person.is_bot,
        "points": person.points,
        "provisional": person.provisional,
        "points_change": person.points_change,
    }


def ship_view(ship: Ship) -> View:
    return {"ship": ship.kind, "at": str(ship.at), "vertical": ship.vertical}


def sea_of(chart: Chart) -> list[str]:
    rows = [["."] * chart.board.size for _ in range(chart.board.size)]
    marks = [("o", chart.water), ("x", chart.hits), *(("#", ship.cells) for ship in chart.sunk)]
    for mark, cells in marks:
        for row, column in cells:
            rows[row][column] = mark
    return ["".join(row) for row in rows]
