"""What the rules of any match can refuse."""

from core.refusal import Refusal, gettext_noop


class NotAPlayer(Refusal):
    code = "not_a_player"
    message = gettext_noop("Only the two players can do that.")


class NotTheHost(Refusal):
    code = "not_the_host"
    message = gettext_noop("Only the host can do that.")


class SeatTaken(Refusal):
    code = "seat_taken"
    message = gettext_noop("Somebody else has already taken the seat.")


class OutOfRange(Refusal):
    code = "out_of_range"
    message = gettext_noop(
        "This match is for players with %(low)d to %(high)d points, and you have %(points)d."
    )


class PeopleOnly(Refusal):
    code = "people_only"
    message = gettext_noop("This is for people, and no bot can join it.")
    status = 403


class BotsOnly(Refusal):
    code = "bots_only"
    message = gettext_noop("This is for bots, and no person can join it.")
    status = 403


class AccountRequired(Refusal):
    code = "account_required"
    message = gettext_noop("This match is for points, so it needs an account. Sign up to join it.")
    status = 403


class NoGuest(Refusal):
    code = "no_guest"
    message = gettext_noop("Nobody has joined yet.")


class NotReady(Refusal):
    code = "not_ready"
    message = gettext_noop("Both fleets must be placed first.")


class TooSoonToFreeSeat(Refusal):
    code = "cannot_free_seat"
    message = gettext_noop(
        "The seat can be freed once the guest has been away, or has not placed, for two minutes."
    )


class AlreadyStarted(Refusal):
    code = "already_started"
    message = gettext_noop("The match has already started.")


class NotStarted(Refusal):
    code = "not_started"
    message = gettext_noop("The match has not started yet.")


class MatchOver(Refusal):
    code = "match_over"
    message = gettext_noop("The match is over.")


class NotYourTurn(Refusal):
    code = "not_your_turn"
    message = gettext_noop("It is not your turn.")


class StaleMove(Refusal):
    code = "stale_version"
    message = gettext_noop("The match has moved on since you chose that move.")


class CannotClaim(Refusal):
    code = "cannot_claim"
    message = gettext_noop(
        "You can claim the win once your opponent has been away for a minute and missed a turn."
    )


class NoRematch(Refusal):
    code = "no_rematch"
    message = gettext_noop("A rematch can only follow a match that was played to its end.")


class EventRematch(NoRematch):
    message = gettext_noop("In an event it is the event that chooses your opponents.")


class EventSeat(TooSoonToFreeSeat):
    message = EventRematch.message
