"""Firing, and letting a turn run out."""

from dataclasses import replace

from battleship.rules.battle import Battle, Ending, Shot, Side, Status
from battleship.rules.grid import Cell
from battleship.rules.options import Mode
from battleship.rules.refusals import (
    AlreadyFiredThere,
    MatchOver,
    NotStarted,
    NotYourTurn,
    OffBoard,
)

IDLE_TURNS = 3
COMPUTER_PAUSES_MS = (900, 650, 1150, 750, 1000, 600, 850)


def check_playing(battle: Battle) -> None:
    if battle.status is Status.OVER:
        raise MatchOver
    if battle.status is not Status.PLAYING:
        raise NotStarted


def check_turn(battle: Battle, shooter: Side) -> None:
    check_playing(battle)
    if battle.turn is not shooter:
        raise NotYourTurn


def fire(battle: Battle, shooter: Side, target: Cell, now: int) -> Battle:
    check_turn(battle, shooter)
    if not battle.options.board.holds(target):
        raise OffBoard(last=battle.options.board.cells[-1])
    fired = set(battle.targets_of(shooter))
    if target in fired:
        raise AlreadyFiredThere(cell=target)
    fired.add(target)

    fleet = battle.players[shooter.other].fleet
    hit = any(target in ship.cells for ship in fleet)
    battle = replace(
        battle,
        shots=(*battle.shots, Shot(shooter, target, now)),
        lapses=_with_lapses(battle, shooter, ()),
    )
    if battle.shots_left > 1:  # A salvo is fired on one clock.
        battle = replace(battle, shots_left=battle.shots_left - 1)
    else:
        goes_on = hit and battle.options.mode is Mode.ALTERNATIVE
        battle = _with_turn(battle, shooter if goes_on else shooter.other, now)
    if hit and all(ship.cells <= fired for ship in fleet):
        return battle.ended(Ending.SUNK, shooter)
    return battle


def lapse(battle: Battle, idler: Side, now: int) -> Battle:
    """The turn passes, and the next one gets its full time from `now`."""
    in_a_row = (*battle.lapses[idler], now)[-IDLE_TURNS:]
    battle = replace(
        _with_turn(battle, idler.other, now), lapses=_with_lapses(battle, idler, in_a_row)
    )
    opponent_played = any(
        shot.by is idler.other and shot.at >= in_a_row[0] for shot in battle.shots
    )
    if len(in_a_row) == IDLE_TURNS and opponent_played:
        return battle.ended(Ending.IDLE, idler.other)
    return battle


def ran_out_for(battle: Battle) -> Side | None:
    """Whose turn ran out, if nobody has fired since."""
    if battle.turn is None or not (lapses := battle.lapses[battle.turn.other]):
        return None
    has_fired_since = any(shot.at >= lapses[-1] for shot in battle.shots[-1:])
    return None if has_fired_since else battle.turn.other


def computer_fires_at(battle: Battle) -> int | None:
    """The end of the computer's pause for thought, if it is the computer's turn."""
    if battle.turn is None or not battle.players[battle.turn].is_computer:
        return None
    since = max([battle.turn_began_at, *(shot.at for shot in battle.shots[-1:])])
    if battle.options.no_pause:
        return since
    return since + COMPUTER_PAUSES_MS[len(battle.shots) % len(COMPUTER_PAUSES_MS)]


def _with_turn(battle: Battle, side: Side, now: int) -> Battle:
    turn = battle.given_the_turn(side)
    return replace(battle, turn=turn, turn_began_at=now, shots_left=battle.options.shots_a_turn())


def _with_lapses(
    battle: Battle, side: Side, lapses: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    host, guest = battle.lapses
    return (lapses, guest) if side is Side.HOST else (host, lapses)
