"""A match as it stood at one version: the state, and the people around it. Read in one query."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice
from typing import NamedTuple

from accounts.models import PROVISIONAL_MATCHES
from core.statements import preparing_cursor
from matches import columns
from matches.models import Match, Seat
from matches.refusals import NoSuchMatch
from matches.rules.state import State


@dataclass(frozen=True, slots=True)
class Person:
    name: str | None
    """None once the account is deleted."""
    points: int
    """As they are now or, once the match is over, as it left them."""
    provisional: bool
    points_change: int | None
    alias: str = ""
    """Their name in an event or a class, if it is not their account's."""
    is_temporary: bool = False
    is_bot: bool = False
    is_pupil: bool = False


class Table(NamedTuple):
    id: int
    code: str
    room_id: int
    version: int
    turn_version: int
    due_ms: int | None
    state: State
    people: tuple[Person | None, ...]
    """By seat. None is the computer."""
    computer: str
    """Its level, or empty."""
    earlier_wins: tuple[int, int]
    rematch_code: str | None
    refunded: bool = False
    event_code: str = ""

    @property
    def series(self) -> tuple[int, int]:
        """Each side's wins in this run of rematches, this match included."""
        winner = self.state.outcome.winner if self.state.outcome else None
        return self.earlier_wins[0] + (winner == 0), self.earlier_wins[1] + (winner == 1)

    def known_as(self, side: int) -> int | None:
        """The user in that seat, unless their opponent knows only their name in an event."""
        person = self.people[side] if side < len(self.people) else None
        is_known = person and (person.is_pupil or not person.alias)
        return self.state.players[side].user_id if is_known else None


_MATCH = [field.attname for field in Match._meta.fields if not field.name.endswith("_at")]
_SEAT = [
    *("user_id", "setup", "unplaced_since_ms", "connected", "presence_since_ms", "missed_for_ms"),
    *("alias", "has_left", "temporary", "points", "provisional", "points_change"),
    *("user__username", "user__points", "user__rated_matches", "user__is_active", "user__owner"),
    *("user__temporary", "user__is_bot", "user__is_pupil", "membership__name"),
]
_CODE_AT = len(_SEAT) + _MATCH.index("code")


@cache
def _query(size: int) -> str:
    """Compiled once, because the ORM takes longer to build this than PostgreSQL does to run it."""
    seats = Seat.objects.filter(match__code__in=map(str, range(size))).order_by("number")
    rows = seats.values_list(*_SEAT, *(f"match__{name}" for name in _MATCH))
    return rows.query.sql_with_params()[0]


def read(code: str) -> Table:
    if found := read_all([code]).get(code):
        return found
    raise NoSuchMatch


def read_each(codes: Sequence[str]) -> list[Table | None]:
    return list(map(read_all(codes).get, codes))


def read_all(codes: Collection[str]) -> dict[str, Table]:
    """Those that there are."""
    if not codes:
        return {}
    size = 1 << (len(codes) - 1).bit_length()  # Padded, so that few statements are prepared.
    with preparing_cursor() as cursor:
        cursor.execute(_query(size), list(islice(cycle(codes), size)))
        rows = cursor.fetchall()
    by_code = defaultdict(list)
    for row in rows:
        by_code[row[_CODE_AT]].append(row)
    return {code: _table_from(code, own) for code, own in by_code.items()}


def _table_from(code: str, rows: Sequence[Sequence[object]]) -> Table:
    seats = [dict(zip(_SEAT, row, strict=False)) for row in rows]
    match: columns.Row = dict(zip(_MATCH, rows[0][len(_SEAT) :], strict=True))
    host_wins, joiner_wins = json.loads(match["series"]) or (0, 0)
    return Table(
        id=match["id"],
        code=code,
        room_id=match["room_id"],
        version=match["version"],
        turn_version=match["turn_version"],
        due_ms=match["due_ms"],
        state=columns.state_from(match, seats),
        people=tuple(map(_person_from, seats)),
        computer=match["computer"],
        earlier_wins=(host_wins, joiner_wins),
        rematch_code=match["rematch_code"] or None,
        refunded=bool(match["refunded"]),
        event_code=match["event_code"],
    )


def _person_from(seat: columns.Row) -> Person | None:
    if seat["user_id"] is None:
        return None
    points, provisional = seat["points"], seat["provisional"]
    if points is None:
        points = seat["user__points"]
        provisional = seat["user__rated_matches"] < PROVISIONAL_MATCHES
    return Person(
        name=seat["user__username"] if seat["user__is_active"] else None,
        points=points,
        provisional=bool(provisional),
        points_change=seat["points_change"],
        alias=(seat["membership__name"] or seat["alias"]) if seat["user__is_active"] else "",
        is_temporary=bool(seat["user__temporary"]),
        is_bot=bool(seat["user__is_bot"]),
        is_pupil=bool(seat["user__is_pupil"]),
    )
