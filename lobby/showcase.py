"""The front page's live lists. They are the same for everybody who reads one language."""

from collections.abc import Iterable
from datetime import datetime

from django.template.loader import render_to_string
from django.utils import translation

from accounts import rankings
from core import clock, games
from core.clock import Moment
from matches import pairing
from matches.access import listed

OWN_SECTIONS = {name: f"lobby/_{name}.html" for name in ("open", "playing", "best")}


def lists(at: datetime) -> dict[str, object]:
    of_games = games.merged("lobby_lists").values()
    matches = listed().with_players().order_by("-pk")
    waiting = list(matches.open_to_all().live()[:40])
    present = set(
        pairing.present_hosts(waiting, Moment(at, clock.reckoned())).values_list("match", flat=True)
    )
    return {
        "open_matches": [
            *sorted(waiting, key=lambda match: match.pk not in present),
            *matches.open_to_all().slow()[:10],
        ],
        "with_present_host": present,
        "running_matches": list(matches.watchable().live()[:10]),
        "best_players": rankings.by_points(at).best(5),
        **{name: rows for _, read in of_games for name, rows in read(at).items()},
    }


def sections(languages: Iterable[str], at: datetime) -> dict[str, dict[str, str]]:
    """Each section's HTML in each language, from one reading of the database."""
    context = lists(at)
    templates = OWN_SECTIONS | {name: each[0] for name, each in games.merged("lobby_lists").items()}
    rendered: dict[str, dict[str, str]] = {}
    for language in languages:
        with translation.override(language):
            rendered[language] = {
                name: render_to_string(each, context) for name, each in templates.items()
            }
    return rendered
