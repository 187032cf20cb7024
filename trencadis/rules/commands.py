"""What a player can do. A game is its setup and its list of timed commands, and nothing else."""

from dataclasses import replace
from enum import StrEnum

from trencadis.rules import refusals, tiles
from trencadis.rules.board import Move
from trencadis.rules.game import EXCHANGE_MOVES, EXCHANGE_MS, Game, Status
from trencadis.rules.power_ups import MAX_PENALTIES
from trencadis.rules.setup import Mode

MAX_MOVES = 10_000


class Word(StrEnum):
    """Every command but a move."""

    GAIN_MOVES = "moves"
    GAIN_TIME = "time"
    HINT = "hint"
    PAUSE = "pause"
    RESUME = "resume"
    ABANDON = "abandon"
    WAIT = "wait"
    """Lets the time run out."""


Command = Move | Word


def spell(command: Command) -> str:
    return command.name if isinstance(command, Move) else command.value


def apply(game: Game, command: Command, now: int) -> Game:
    game = _advance(game, now)
    if command is Word.WAIT:
        return game
    if game.is_over:
        raise refusals.GameOver
    match command:
        case Move():
            return _shift(game.running(now), command, now)
        case Word.GAIN_MOVES:
            return _exchange(game.running(now), +1, now)
        case Word.GAIN_TIME:
            return _exchange(game.running(now), -1, now)
        case Word.HINT:
            return _take_hint(game.running(now), now)
        case Word.RESUME:
            return game.running(now)
        case Word.PAUSE:
            if not game.can_pause:
                raise (
                    refusals.RaceCannotPause
                    if game.setup.mode is Mode.RACE
                    else refusals.CannotPause
                )
            return game.stopped(now)
        case Word.ABANDON:
            return game.stopped(now, Status.ABANDONED)


def _advance(game: Game, now: int) -> Game:
    at = game.expires_at
    return game.stopped(at, Status.LOST) if at is not None and at <= now else game


def _shift(before: Game, move: Move, now: int) -> Game:
    if before.moves >= MAX_MOVES:
        raise refusals.TooManyMoves(limit=MAX_MOVES)
    frozen = before.setup.draws.freeze_left(before.elapsed(now)) > 0
    moves_left = before.moves_left
    if moves_left is not None and not frozen:
        if moves_left == 0:
            raise refusals.NoMovesLeft
        moves_left -= 1
    colours = "".join(move.shift(before.colours))
    marks = tiles.uncovered(colours, "".join(move.shift(before.marks)))
    game = replace(
        before, colours=colours, marks=marks, moves=before.moves + 1, moves_left=moves_left
    )

    if game.setup.is_won_by(colours, marks):
        return game.stopped(now, Status.WON)
    if game.setup.draws.bonus_moves:
        game = _settle_blocks(before, game, frozen, now)
    can_buy_moves = game.exchanges_left > 0 and (game.time_left(now) or 0) > EXCHANGE_MS
    if game.moves_left == 0 and not can_buy_moves:
        return game.stopped(now, Status.LOST)
    return game


def _settle_blocks(before: Game, game: Game, frozen: bool, now: int) -> Game:
    draws = game.setup.draws
    were = tiles.formed_blocks(before.colours, before.marks).keys()
    are = tiles.formed_blocks(game.colours, game.marks).keys()
    if earned := sorted(are - were - set(game.bonuses_paid)):
        game = replace(game, bonuses_paid=game.bonuses_paid + "".join(earned))
        return _award(game, len(earned) * draws.bonus_moves, len(earned) * draws.bonus_seconds, now)
    if were - are and draws.penalty_moves and not frozen and game.penalties < MAX_PENALTIES:
        # A penalty leaves a counter at 1 or more.
        moves = min(draws.penalty_moves, max((game.moves_left or 0) - 1, 0))
        seconds = min(draws.penalty_seconds, max((game.time_left(now) or 0) // 1000 - 1, 0))
        return _award(replace(game, penalties=game.penalties + 1), -moves, -seconds, now)
    return game


def _award(game: Game, moves: int, seconds: int, now: int) -> Game:
    moves = 0 if game.moves_left is None else moves
    seconds = 0 if game.time_budget is None else seconds
    if not moves and not seconds:
        return game
    return replace(
        _add(game, moves, seconds * 1000),
        award_at=game.elapsed(now),
        award_moves=moves,
        award_seconds=seconds,
    )


def _add(game: Game, moves: int, milliseconds: int) -> Game:
    return replace(
        game,
        moves_left=None if game.moves_left is None else game.moves_left + moves,
        time_budget=None if game.time_budget is None else game.time_budget + milliseconds,
    )


def _exchange(game: Game, toward_moves: int, now: int) -> Game:
    if not game.setup.has_both_limits:
        raise refusals.NoExchanges
    if game.exchanges_left == 0:
        raise refusals.NoExchangesLeft
    game = _add(game, toward_moves * EXCHANGE_MOVES, -toward_moves * EXCHANGE_MS)
    if (game.moves_left or 0) <= 0 or not game.time_left(now):
        raise refusals.TooLittleToExchange
    return replace(game, exchanges_left=game.exchanges_left - 1)


def _take_hint(game: Game, now: int) -> Game:
    if game.setup.mode is Mode.DAILY:
        raise refusals.NoHintInDaily
    if game.setup.mode is Mode.RACE:
        raise refusals.NoHintInRace
    if game.has_hidden_tiles(now) and game.setup.mode is not Mode.LESSON:
        raise refusals.NoHintWhileHidden
    if tiles.is_complete(game.colours, game.marks):
        raise refusals.AlreadySolved
    return replace(game, hinted=True)
