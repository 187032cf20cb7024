"""Everything that the rules of Battleship can refuse."""

from core.refusal import Refusal, gettext_noop


class BadCell(Refusal):
    code = "bad_cell"
    message = gettext_noop("That cell is not on the grid. Cells go from A1 to J10.")


class IncompleteFleet(Refusal):
    code = "bad_fleet"
    message = gettext_noop(
        "A fleet is one carrier, one battleship, one cruiser, one submarine and one destroyer."
    )


class IncompleteSkirmishFleet(IncompleteFleet):
    message = gettext_noop("A skirmish's fleet is one battleship, one cruiser and one destroyer.")


class OffBoard(BadCell):
    message = gettext_noop("That cell is not on this board. Cells go from A1 to %(last)s.")


class ShipOffGrid(Refusal):
    code = "bad_fleet"
    message = gettext_noop("The ship at %(cell)s sticks out of the grid.")


class ShipsOverlap(Refusal):
    code = "bad_fleet"
    message = gettext_noop("Two ships overlap at %(cell)s.")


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


class FleetsNotPlaced(Refusal):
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


class AlreadyFiredThere(Refusal):
    code = "already_fired"
    message = gettext_noop("You have already fired at %(cell)s.")


class StaleShot(Refusal):
    code = "stale_version"
    message = gettext_noop("The match has moved on since you aimed that shot.")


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
