"""What a player does at the board. The caller has checked that the game is theirs."""

from core.clock import Moment
from trencadis.actions.change import Decision, Draft, Result, change, foresee
from trencadis.rules.board import Move
from trencadis.rules.commands import Word
from trencadis.rules.game import Game
from trencadis.rules.refusals import GameOver, OutOfOrder, StaleExchange


def show(*, code: str, now: Moment, device: str) -> Result:
    """The clock starts when the board is first shown."""
    return change(
        code, now, lambda game: None if game.shown or game.is_over else Word.RESUME, device=device
    )


def sync(*, code: str, now: Moment, in_contact: bool = True) -> Result:
    return change(code, now, lambda game: None, device=None, in_contact=in_contact)


def shift(*, code: str, move: Move, n: int, now: Moment, device: str) -> Result:
    return change(code, now, _shifting(move, n), device=device)


def draft_shift(*, last: Result, move: Move, n: int, now: Moment, device: str) -> Draft | None:
    return foresee(last, now, _shifting(move, n), device)


def _shifting(move: Move, n: int) -> Decision:
    def decide(game: Game) -> Move | None:
        if 1 <= n <= game.moves:
            return None
        if game.is_over:
            raise GameOver
        if n != game.moves + 1:
            raise OutOfOrder(next=game.moves + 1)
        return move

    return decide


def exchange(
    *, code: str, gain: Word, now: Moment, saw_left: int | None = None, device: str
) -> Result:
    def decide(game: Game) -> Word:
        if saw_left not in (None, game.exchanges_left):
            raise StaleExchange
        return gain

    return change(code, now, decide, device=device)


def say(*, code: str, word: Word, now: Moment, device: str) -> Result:
    """Pause, resume or abandon."""
    return change(code, now, lambda game: word, device=device)


def step_away(*, code: str, now: Moment) -> Result:
    """The device that was playing has gone."""

    def decide(game: Game) -> Word | None:
        return Word.PAUSE if game.can_pause and not game.is_over else None

    return change(code, now, decide, device=None)


def close(*, code: str, now: Moment, in_contact: bool = True) -> None:
    """Abandon it for its player, unless it is over."""

    def decide(game: Game) -> Word | None:
        return None if game.is_over else Word.ABANDON

    change(code, now, decide, device=None, in_contact=in_contact)
