"""Everything that the rules of Trencadís can refuse."""

from core.refusal import Refusal, gettext_noop


class BadMove(Refusal):
    code = "bad_move"
    message = gettext_noop("That is not a move. A move is R or C, a line from 1 to 9, and + or -.")


class OutOfOrder(Refusal):
    code = "out_of_order"
    message = gettext_noop("That move is out of order: the next one is number %(next)d.")


class GameOver(Refusal):
    code = "game_over"
    message = gettext_noop("The game is over.")


class NoMovesLeft(Refusal):
    code = "no_moves_left"
    message = gettext_noop("You have no moves left. Exchange time for moves to go on.")


class TooManyMoves(Refusal):
    code = "too_many_moves"
    message = gettext_noop("A game holds at most %(limit)d moves. Start a new one.")


class NoExchanges(Refusal):
    code = "cannot_exchange"
    message = gettext_noop("Exchanges need a game with both a time limit and a move limit.")


class NoExchangesLeft(Refusal):
    code = "cannot_exchange"
    message = gettext_noop("You have no exchanges left.")


class TooLittleToExchange(Refusal):
    code = "cannot_exchange"
    message = gettext_noop("That exchange would take a counter to zero.")


class StaleExchange(Refusal):
    code = "stale_exchange"
    message = gettext_noop("Another exchange was made before that one.")


class CannotPause(Refusal):
    code = "cannot_pause"
    message = gettext_noop("The daily puzzle never pauses.")


class RaceCannotPause(CannotPause):
    message = gettext_noop("A race never pauses.")


class NoHintInRace(Refusal):
    code = "no_hint"
    message = gettext_noop("A race has no hints.")


class NoHintInDaily(Refusal):
    code = "no_hint"
    message = gettext_noop("The daily puzzle has no hints.")


class NoHintWhileHidden(Refusal):
    code = "no_hint"
    message = gettext_noop("There are no hints while a tile is hidden.")


class AlreadySolved(Refusal):
    code = "already_solved"
    message = gettext_noop("The board is already solved. Shuffle it first.")


class BrokenLink(Refusal):
    code = "broken_link"
    message = gettext_noop(
        "This puzzle link is broken: it does not hold nine tiles of each colour."
    )
    status = 404
