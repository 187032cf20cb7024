"""Stored standings with pupils' real names, which are not stored with an event."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from accounts.models import Membership
from events import access
from events.models import Event
from events.names import keys_of

Row = dict[str, Any]


def standings_for(event: Event, viewer_id: int | None) -> list[Row]:
    """For somebody who may watch it."""
    has_pupils = any("membership" in row for row in event.standings)
    is_insider = has_pupils and viewer_id in access.insiders(event)
    return named([event])[0] if is_insider else list(event.standings)


def named(events: Sequence[Event]) -> list[list[Row]]:
    """For their insiders."""
    of_pupils = {row.get("membership") for event in events for row in event.standings} - {None}
    names = dict(Membership.objects.filter(pk__in=of_pupils).values_list("pk", "name"))
    return [_with_names(event.standings, names) for event in events]


def _with_names(rows: Sequence[Row], real: Mapping[int, str]) -> list[Row]:
    """Namesakes are numbered, pupils first. To refuse a guest the name would tell of the pupil."""
    seen: Counter[str] = Counter()
    names = {}
    for pk in sorted(real.keys() & {row.get("membership") for row in rows}):
        name = real[pk]
        seen[name] += 1  # Two classes may each have a Joan V.
        names[pk] = name if seen[name] == 1 else f"{name} {seen[name]}"
    taken = {key: seen[name] for name in seen for key in keys_of(name)}

    def name_in(row: Row) -> str:
        if row.get("membership") in names:
            return names[row["membership"]]
        own: str = row["shown"]["name"]
        before = max(taken.get(key, 0) for key in keys_of(own))
        return f"{own} {before + 1}" if before else own

    return [{**row, "shown": row["shown"] | {"name": name_in(row)}} for row in rows]
