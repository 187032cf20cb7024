"""The front page's live lists. They are the same for everybody who reads one language."""

from collections.abc import Iterable
from datetime import datetime

from django.template.loader import render_to_string
from django.utils import translation

from battleship import pairing
from battleship.access import listed
from core import clock
from core.clock import Moment
from profiles import leaderboards
from trencadis import standings

SECTIONS = ("open", "playing", "best", "daily")


def lists(at: datetime) -> dict[str, object]:
    best = list(leaderboards.battleship(at)[:5])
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
        "best_players": leaderboards.battleship_ranks(best, 0, at),
        "daily_ranking": standings.daily_best(5, at),
    }


def sections(languages: Iterable[str], at: datetime) -> dict[str, dict[str, str]]:
    """Each section's HTML in each language, from one reading of the database."""
    context = lists(at)
    rendered: dict[str, dict[str, str]] = {}
    for language in languages:
        with translation.override(language):
            rendered[language] = {
                name: render_to_string(f"lobby/_{name}.html", context) for name in SECTIONS
            }
    return rendered
