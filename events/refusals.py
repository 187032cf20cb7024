"""Everything that an event can refuse."""

from core.refusal import NotFound, Refusal, gettext_noop


class NoSuchEvent(NotFound):
    message = gettext_noop(
        "There is no event with that code, or it is private and you are not in it."
    )


class NoSuchEntrant(NotFound):
    message = gettext_noop("That entrant is no longer in the event.")


class WrongPin(NotFound):
    message = gettext_noop("No event has that PIN. Check it, and try again.")


class TooManyPins(Refusal):
    code = "rate_limited"
    message = gettext_noop("Too many wrong PINs. Use the link or the QR code, or wait ten minutes.")
    status = 429


class TooManyNewGuests(Refusal):
    code = "rate_limited"
    message = gettext_noop("Too many guests have come and gone from this address. Try again later.")
    status = 429


class TooManyEvents(Refusal):
    code = "rate_limited"
    message = gettext_noop("You can make at most %(limit)d events an hour.")
    status = 429


class NotTheOrganiser(Refusal):
    code = "not_the_organiser"
    message = gettext_noop("Only the organiser can do that.")
    status = 403


class EventOver(Refusal):
    code = "event_over"
    message = gettext_noop("The event is over.")


class EventNotOver(Refusal):
    code = "not_over"
    message = gettext_noop("End this event before running it again.")


class TooFewEntrants(Refusal):
    code = "too_few_entrants"
    message = gettext_noop("It needs two entrants to start.")


class DoorLocked(Refusal):
    code = "event_closed"
    message = gettext_noop("The organiser has locked the door.")


class EventFull(DoorLocked):
    message = gettext_noop("The event is full: it holds %(limit)d.")


class TooLateToJoin(DoorLocked):
    message = gettext_noop("It is too late to join this event.")


class Removed(DoorLocked):
    message = gettext_noop("The organiser has removed you from this event.")
    status = 403


class NameInUse(Refusal):
    code = "name_taken"
    message = gettext_noop(
        "Somebody in this event has that name. If it is you on another device, ask the organiser."
    )


class CannotHandOver(Refusal):
    code = "cannot_hand_over"
    message = gettext_noop("This entrant has an account. They can log in.")


class GoesByClassName(Refusal):
    code = "class_only"
    message = gettext_noop("A pupil goes by their name in their class.")
