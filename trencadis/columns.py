"""How the rules' values are written in a game's row, and read back."""

from collections.abc import Iterable
from dataclasses import asdict, fields

from trencadis.models import Puzzle
from trencadis.rules.board import Move
from trencadis.rules.game import Game, Status
from trencadis.rules.power_ups import Draws
from trencadis.rules.setup import Mode, Setup
from trencadis.rules.shuffle import Solution

_STATE = [field.name for field in fields(Game) if field.name != "setup"]


def of_setup(setup: Setup) -> dict[str, object]:
    return {"mode": setup.mode.value, "setup": asdict(setup)}


def of_game(game: Game) -> dict[str, object]:
    """The state, and beside it the parts that queries need."""
    return {
        "state": {name: getattr(game, name) for name in _STATE},
        "status": game.status.value,
        "moves": game.moves,
        "played_ms": game.banked,
        "needs_contact": game.running_since is not None and game.can_pause,
        "expires_ms": game.expires_at,
    }


def of_moves(moves: Iterable[Move]) -> str:
    return " ".join(move.name for move in moves)


def setup_from(puzzle: Puzzle) -> Setup:
    stored = puzzle.setup
    return Setup(**{**stored, "mode": Mode(stored["mode"]), "draws": Draws(**stored["draws"])})


def game_from(puzzle: Puzzle) -> Game:
    return Game(setup_from(puzzle), **{**puzzle.state, "status": Status(puzzle.state["status"])})


def moves_from(text: str) -> Solution:
    return tuple(map(Move.parse, text.split()))
