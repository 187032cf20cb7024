"""The matches that an event's projector follows."""

from collections.abc import Mapping

from django.utils.translation import gettext

from events.models import Event
from events.standing_names import named
from matches import table
from matches.rules.state import SIDES, View
from matches.table import Table

FOLLOWED = 16


def matches_of(event: Event, shown: int | None) -> list[View]:
    """Those of the best placed first. The one that is being `shown` stays, so its end is seen."""
    in_play = event.pairings.filter(outcome="", opponent__isnull=False)
    codes = dict(in_play.values_list("entrant", "game_code"))
    in_order = (codes.get(row["shown"]["id"]) for row in event.standings)
    leading = list(dict.fromkeys(filter(None, in_order)))[:FOLLOWED]
    pairings = event.pairings.filter(went_first=True)
    wanted = pairings.filter(game_code__in=leading) | pairings.filter(pk=shown or 0)
    ids = dict(wanted.values_list("game_code", "pk"))
    tables = table.read_all(ids)
    rows = (row for row in named([event])[0] if "deleted" not in row["shown"])
    names = {row["user"]: row["shown"]["name"] for row in rows}
    followed = (code for code in dict.fromkeys([*leading, *ids]) if code in tables)
    return [_view(ids[code], tables[code], names) for code in followed]


def _view(game_id: int, found: Table, names: Mapping[int, str]) -> View:
    state = found.state
    return {
        "game": game_id,
        "status": state.status,
        "turn": state.turn,
        "winner": state.outcome.winner if state.outcome else None,
        "seats": [
            {
                "name": (person and names.get(player.user_id or 0, person.alias or person.name))
                or gettext("Deleted player"),
                "score": state.score_of(side),
                **state.on_the_wall(side),
            }
            for side, player, person in zip(SIDES, state.players, found.people, strict=True)
        ],
    }
