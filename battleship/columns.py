"""How the rules' values are written in a match's rows, and read back."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from battleship.rules.battle import SIDES, Battle, Cause, Ending, Outcome, Player, Shot, Side
from battleship.rules.board import Board
from battleship.rules.fleet import Fleet, Ship
from battleship.rules.grid import CELLS
from battleship.rules.options import Mode, Options, Origin

Row = Mapping[str, Any]

_CELL_NAMES = {cell: str(cell) for cell in CELLS}
_NAMED_CELLS = {name: cell for cell, name in _CELL_NAMES.items()}


def of_options(options: Options) -> dict[str, object]:
    return {
        "mode": options.mode.value,
        "turn_seconds": options.turn_seconds,
        "min_points": options.min_points,
        "max_points": options.max_points,
        "casual": options.casual,
        "private": options.private,
        "origin": options.origin.value,
        "board": options.board.value,
        "no_pause": options.no_pause,
        "is_target_practice": options.is_target_practice,
    }


def of_battle(battle: Battle, *, shots_stored: int = 0) -> dict[str, object]:
    """Its `shots` are what is to follow those that are stored."""
    outcome = battle.outcome
    new_shots = _write_shots(battle.shots[shots_stored:], battle.started_at or 0)
    return {
        "status": battle.status.value,
        "capped": battle.capped,
        "first": int(battle.first),
        "started_ms": battle.started_at,
        "turn": _number(battle.turn),
        "turn_began_ms": battle.turn_began_at,
        "shots": f" {new_shots}" if shots_stored and new_shots else new_shots,
        "lapses": "/".join(" ".join(map(str, times)) for times in battle.lapses),
        "ending": outcome.ending.value if outcome else "",
        "cause": outcome.cause.value if outcome and outcome.cause else "",
        "winner": _number(outcome.winner) if outcome else None,
        "rematch_offered_by": _number(battle.rematch_offered_by),
        "rematch_offered_ms": battle.rematch_offered_at,
        "shots_left": battle.shots_left,
        "ends_by_ms": battle.ends_by,
    }


def of_player(player: Player) -> dict[str, object]:
    return {
        "user_id": player.user_id,
        "fleet": " ".join(f"{ship.at}{'v' if ship.vertical else 'h'}" for ship in player.fleet),
        "unplaced_since_ms": player.unplaced_since,
        "connected": player.connected,
        "presence_since_ms": player.presence_since,
        "missed_for_ms": player.missed_for,
        "has_left": player.has_left,
        "temporary": player.is_temporary,
    }


def battle_from(match: Row, seats: Sequence[Row]) -> Battle:
    host_lapses, _, guest_lapses = match["lapses"].partition("/")
    board = Board(match.get("board", Board.STANDARD))
    return Battle(
        options=Options(
            mode=Mode(match["mode"]),
            turn_seconds=match["turn_seconds"],
            min_points=match["min_points"],
            max_points=match["max_points"],
            casual=bool(match["casual"]),
            private=bool(match["private"]),
            origin=Origin(match["origin"]),
            board=board,
            no_pause=bool(match.get("no_pause")),
            is_target_practice=bool(match.get("is_target_practice")),
        ),
        players=tuple(_player_from(seat, board) for seat in seats),
        first=SIDES[match["first"]],
        capped=bool(match["capped"]),
        started_at=match["started_ms"],
        turn=_side(match["turn"]),
        turn_began_at=match["turn_began_ms"],
        shots=_read_shots(match["shots"], match["started_ms"] or 0),
        lapses=(tuple(map(int, host_lapses.split())), tuple(map(int, guest_lapses.split()))),
        outcome=_outcome_from(match),
        rematch_offered_by=_side(match["rematch_offered_by"]),
        rematch_offered_at=match.get("rematch_offered_ms", 0),
        shots_left=match.get("shots_left", 1),
        ends_by=match.get("ends_by_ms"),
    )


def _player_from(seat: Row, board: Board) -> Player:
    return Player(
        user_id=seat["user_id"],
        unplaced_since=seat["unplaced_since_ms"],
        presence_since=seat["presence_since_ms"],
        connected=bool(seat["connected"]),
        missed_for=seat["missed_for_ms"],
        fleet=_read_fleet(seat["fleet"], board),
        has_left=bool(seat.get("has_left")),
        is_temporary=bool(seat.get("temporary")),
        bot_of=(seat["user__owner"] or seat["user_id"]) if seat.get("user__is_bot") else None,
    )


def _outcome_from(match: Row) -> Outcome | None:
    if not match["ending"]:
        return None
    cause = Cause(match["cause"]) if match["cause"] else None
    return Outcome(Ending(match["ending"]), _side(match["winner"]), cause)


@lru_cache(maxsize=4096)
def _read_fleet(text: str, board: Board) -> Fleet:
    """`A1h B3v …`: each ship's top or left cell and its direction, largest ship first."""
    return tuple(
        Ship(kind, _NAMED_CELLS[word[:-1]], word[-1] == "v")
        for kind, word in zip(board.kinds, text.split(), strict=False)
    )


def _write_shots(shots: Sequence[Shot], start: int) -> str:
    """`0 B7 1520 1 C3 4010 …`: each shot's side, cell, and milliseconds since the start."""
    return " ".join([f"{by:d} {_CELL_NAMES[cell]} {at - start}" for by, cell, at in shots])


def _read_shots(text: str, start: int) -> tuple[Shot, ...]:
    words = iter(text.split())
    return tuple(
        Shot(SIDES[by == "1"], _NAMED_CELLS[cell], start + int(at))
        for by, cell, at in zip(words, words, words, strict=True)
    )


def _number(side: Side | None) -> int | None:
    return None if side is None else int(side)


def _side(number: int | None) -> Side | None:
    return None if number is None else SIDES[number]
