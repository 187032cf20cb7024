"""Everything that the portal holds about one player, for them to download."""

from allauth.account.models import EmailAddress
from allauth.mfa.utils import is_mfa_enabled

from accounts import tokens
from accounts.models import User
from battleship import perspective, replay, table
from battleship.models import Search
from battleship.rules.battle import Status
from challenges.models import Challenge
from push.services import host_of
from trencadis import columns as puzzle_columns
from trencadis.models import Puzzle
from trencadis.perspective import board_of


def data_of(player: User) -> dict[str, object]:
    ledger = player.ledger.order_by("pk").values(
        *("match_code", "kind", "won", "created_at", "rating_before", "rating_after"),
        *("deviation_before", "deviation_after", "volatility_before", "volatility_after"),
    )
    codes = player.seats.order_by("pk").values_list("match__code", flat=True)
    puzzles = player.puzzles.order_by("pk").prefetch_related("commands")
    of_challenge = (*Challenge.TERMS, "status", "match_code", "created_at")
    of_token = ("name", "may_play", "created_at", "used_at")
    return {
        "account": {
            "name": player.username,
            "email": player.email,
            "addresses": list(EmailAddress.objects.filter(user=player).values("email", "verified")),
            "guest": player.temporary,
            "class": player.school_class,
            "chat": player.chat,
            "challengers": player.challengers,
            "two_step_login": is_mfa_enabled(player),
            "joined": player.date_joined,
            "last_login": player.last_login,
            "points": player.points,
            "wins": player.wins,
            "losses": player.losses,
        },
        "bots": list(
            player.bots.filter(is_active=True).values("username", "points", "date_joined")
        ),
        "tokens": [
            {"for": token.user.username, **{name: getattr(token, name) for name in of_token}}
            for token in tokens.kept_by(player)
        ],
        "ledger": list(ledger),
        "matches": [_match(code, player) for code in codes],
        "chat": list(player.messages.order_by("pk").values("text", "hidden", "created_at")),
        "blocked": list(player.blocks.values_list("blocked__username", flat=True)),
        "followed": list(player.follows.values_list("followed__username", flat=True)),
        "challenges_made": list(player.challenges_made.values("target__username", *of_challenge)),
        "challenges_received": list(
            Challenge.objects.shown().filter(target=player).values("maker__username", *of_challenge)
        ),
        "calls": [
            {
                "by": "mail" if receiver.is_mail else host_of(receiver.endpoint),
                "language": receiver.language,
                "waiting": list(receiver.calls.values("cause", "url", "due_at")),
            }
            for receiver in player.receivers.order_by("pk")
        ],
        "sanctions": list(
            player.sanctions.values("kind", "reason", "created_at", "ends_at", "lifted_at")
        ),
        "notices": [notice.words for notice in player.notices.order_by("pk")],
        "place_in_quick_pairing": list(
            Search.objects.filter(user=player).values("board", "created_at")
        ),
        "reports": list(player.reports.values("reason", "note", "created_at", "handled_at")),
        "events_organised": list(player.organised.values("code", "name", "kind", "created_at")),
        "events_entered": [
            {
                "event": entrant.event.name,
                "name": entrant.name,
                "results": list(entrant.pairings.values("round", "game_code", "outcome")),
            }
            for entrant in player.entries.select_related("event").defer("event__standings")
        ],
        "best_shot_exercises": list(
            player.exercises.order_by("pk").values("sea", "answer", "run", "created_at")
        ),
        "levels": list(player.progress.values("level", "stars", "won", "played", "points")),
        "puzzles": [_puzzle(puzzle) for puzzle in puzzles.iterator(chunk_size=200)],
    }


def _match(code: str, player: User) -> dict[str, object]:
    """A match that is not over is given as its player sees it, and no more."""
    found = table.read(code)
    if found.battle.status is Status.OVER and found.battle.started_at is not None:
        return {"code": code, **replay.record_of(found)}
    view = perspective.scene_of(found, found.battle.turn_began_at).seen_by(player.pk)
    return {"code": code, **{name: view[name] for name in ("status", "mode", "ending", "seats")}}


def _puzzle(puzzle: Puzzle) -> dict[str, object]:
    game = puzzle_columns.game_from(puzzle)
    names = ("code", "mode", "level", "day", "status", "moves", "played_ms", "stars", "points")
    more = ("lesson", "exercise", "restarted", "created_at", "ended_at")
    return {
        **{name: getattr(puzzle, name) for name in (*names, *more)},
        "board": board_of(game, puzzle.contact_ms),
        "commands": [command.text for command in sorted(puzzle.commands.all(), key=lambda c: c.pk)],
    }
