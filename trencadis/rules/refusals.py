"""Everything that the rules of Trencadís can refuse."""

from sockets.refusal import Refusal, gettext_noop


class BadMove(Refusal):
    code = "bad_move"
    message = gettext_noop("That is not a move. A move is R or C, a line from 1 to 9, and + or -.")
