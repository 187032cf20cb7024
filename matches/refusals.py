"""What can be refused for reasons outside one match's rules."""

from core.refusal import NotFound, Refusal, gettext_noop


class AlreadyInAMatch(Refusal):
    code = "already_in_match"
    message = gettext_noop("You are already in a match. Finish it or leave it first.")


class OpponentUnavailable(Refusal):
    code = "opponent_unavailable"
    message = gettext_noop("Your opponent cannot play another match right now.")


class NobodyWaiting(Refusal):
    code = "opponent_unavailable"
    message = gettext_noop("They are no longer waiting. You keep your place.")


class KeptApart(Refusal):
    code = "blocked"
    message = gettext_noop("You cannot play this player, because one of you has blocked the other.")
    status = 403


class NoSuchMatch(NotFound):
    message = gettext_noop(
        "There is no match with that code, or it is a private one whose seats are both taken."
    )


class PrivateMatch(Refusal):
    code = "private_match"
    message = gettext_noop("This match is private, and you have no seat in it.")
    status = 403


class TooManyMatches(Refusal):
    code = "rate_limited"
    message = gettext_noop("You can open or join at most %(limit)d matches a minute.")
    status = 429


class TooManySlowMatches(Refusal):
    code = "too_many_slow_matches"
    message = gettext_noop("You have %(limit)d slow matches, which is the most. Finish one first.")
