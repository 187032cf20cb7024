"""Everything that the portal holds about one player, as JSON that is written a row at a time."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from allauth.account.models import EmailAddress
from allauth.mfa.utils import is_mfa_enabled
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

from accounts import tokens
from accounts.models import User
from battleship import perspective, replay, table
from battleship.models import Search
from battleship.rules.battle import Status
from challenges.access import delivered
from challenges.models import Challenge
from push.services import host_of
from trencadis import columns as puzzle_columns
from trencadis.models import Puzzle
from trencadis.perspective import board_of

ROWS_AT_ONCE = 100

_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def text_of(player: User) -> Iterator[str]:
    """Each row has a line. No query is left open between two of them."""
    yield f'{{"account": {_encode(_account(player))}'
    for name, rows in _lists_of(player).items():
        yield f',\n"{name}": ['
        for number, row in enumerate(rows):
            yield f"{',' if number else ''}\n {_encode(row)}"
        yield "]"
    yield "}\n"


def _account(player: User) -> dict[str, object]:
    return {
        "name": player.username,
        "former_names": player.known_names.exclude(name=player.username).names(),
        "email": player.email,
        "addresses": list(EmailAddress.objects.filter(user=player).values("email", "verified")),
        "guest": player.temporary,
        "class": ", ".join(player.memberships.pupils().values_list("group__name", flat=True)),
        "chat": player.chat,
        "challengers": player.challengers,
        "two_step_login": is_mfa_enabled(player),
        "joined": player.date_joined,
        "last_login": player.last_login,
        "points": player.points,
        "wins": player.wins,
        "losses": player.losses,
    }


def _lists_of(player: User) -> dict[str, Iterator[object]]:
    of_ledger = (
        *("match_code", "kind", "won", "created_at", "rating_before", "rating_after"),
        *("deviation_before", "deviation_after", "volatility_before", "volatility_after"),
    )
    of_challenge = (*Challenge.TERMS, "status", "match_code", "created_at")
    of_token = ("name", "may_play", "created_at", "used_at")
    of_sanction = ("kind", "reason", "created_at", "ends_at", "lifted_at")
    received = delivered().filter(target=player)
    return {
        "groups": _each(player.memberships.values("group__name", "role", "name", "joined_at")),
        "bots": _each(
            player.bots.filter(is_active=True).values("username", "points", "date_joined")
        ),
        "tokens": (
            {"for": token.user.username, **{name: getattr(token, name) for name in of_token}}
            for token in tokens.kept_by(player)
        ),
        "ledger": _each(player.ledger.values(*of_ledger)),
        "matches": (
            _match(found, player)
            for codes in _pages(player.seats.values_list("match__code", flat=True))
            for found in filter(None, table.read_each(codes))
        ),
        "chat": _each(player.messages.values("text", "hidden", "created_at")),
        "blocked": _each(player.blocks.values_list("blocked__username", flat=True)),
        "followed": _each(player.follows.values_list("followed__username", flat=True)),
        "challenges_made": _each(player.challenges_made.values("target__username", *of_challenge)),
        "challenges_received": _each(received.values("maker__username", *of_challenge)),
        "calls": (
            {
                "by": "mail" if receiver.is_mail else host_of(receiver.endpoint),
                "language": receiver.language,
                "waiting": list(receiver.calls.values("cause", "url", "due_at")),
            }
            for receiver in _each(player.receivers.all())
        ),
        "sanctions": _each(player.sanctions.values(*of_sanction)),
        "notices": (notice.words for notice in _each(player.notices.all())),
        "place_in_quick_pairing": _each(
            Search.objects.filter(user=player).values("board", "created_at")
        ),
        "reports": _each(player.reports.values("reason", "note", "created_at", "handled_at")),
        "events_organised": _each(player.organised.values("code", "name", "kind", "created_at")),
        "events_entered": (
            {
                "event": entrant.event.name,
                "name": entrant.name,
                "results": list(entrant.pairings.values("round", "game_code", "outcome")),
            }
            for entrant in _each(player.entries.select_related("event").defer("event__standings"))
        ),
        "best_shot_exercises": _each(player.exercises.values("sea", "answer", "run", "created_at")),
        "levels": _each(player.progress.values("level", "stars", "won", "played", "points")),
        "puzzles": map(_puzzle, _each(player.puzzles.all())),
    }


def _each(rows: QuerySet[Any, Any]) -> Iterator[Any]:
    return chain.from_iterable(_pages(rows))


def _pages(rows: QuerySet[Any, Any]) -> Iterator[list[Any]]:
    """Django's `iterator` would fetch them all, as server-side cursors are off."""
    rows, last = rows.order_by("pk"), 0
    while ids := list(rows.filter(pk__gt=last).values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        yield list(rows.filter(pk__in=ids))
        last = ids[-1]


def _match(found: table.Table, player: User) -> dict[str, object]:
    """A match that is not over is given as its player sees it, and no more."""
    if found.battle.status is Status.OVER and found.battle.started_at is not None:
        return {"code": found.code, **replay.record_of(found)}
    view = perspective.scene_of(found, found.battle.turn_began_at).seen_by(player.pk)
    shown = {name: view[name] for name in ("status", "mode", "ending", "seats")}
    return {"code": found.code, **shown}


def _puzzle(puzzle: Puzzle) -> dict[str, object]:
    game = puzzle_columns.game_from(puzzle)
    names = ("code", "mode", "level", "day", "status", "moves", "played_ms", "stars", "points")
    more = ("lesson", "exercise", "restarted", "created_at", "ended_at")
    return {
        **{name: getattr(puzzle, name) for name in (*names, *more)},
        "board": board_of(game, puzzle.contact_ms),
        "commands": list(puzzle.commands.order_by("pk").values_list("text", flat=True)),
    }
