"""Everything that can be refused because of who is asking."""

from accounts import notices
from accounts.models import Sanction
from core.refusal import NotFound, Refusal, gettext_noop


class SignInFirst(Refusal):
    code = "login_required"
    message = gettext_noop("Log in to do that.")
    status = 401


class SignedOut(Refusal):
    code = "signed_out"
    message = gettext_noop("Your session has ended. Log in again to go on.")
    status = 401


class TokenNeeded(SignInFirst):
    message = gettext_noop("Send a token, in the header “Authorization: Bearer <token>”.")


class BadToken(Refusal):
    code = "bad_token"
    message = gettext_noop(
        "That token is mistyped, or was ended by revoking it or by a new password."
    )
    status = 401


class ReadOnlyToken(Refusal):
    code = "read_only_token"
    message = gettext_noop("This token can only read. Make one that can play.")
    status = 403


class PlayedByHand(Refusal):
    code = "played_by_hand"
    message = gettext_noop(
        "A person's token cannot play a rated match, an event or the daily puzzle."
        " Choose a casual game, or use a bot's token."
    )
    status = 403


class TooManyTokens(Refusal):
    code = "too_many_tokens"
    message = gettext_noop("An account has at most %(limit)d tokens. Revoke one first.")


class TokenNameInUse(Refusal):
    code = "name_taken"
    message = gettext_noop("A token has that name already. Revoke it, or choose another name.")


class TooManyBots(Refusal):
    code = "too_many_bots"
    message = gettext_noop("A player has at most %(limit)d bots. Delete one first.")


class TooManyNewBots(Refusal):
    code = "rate_limited"
    message = gettext_noop("You can make at most %(limit)d bots an hour.")
    status = 429


class NeedsAnAccount(Refusal):
    code = "account_required"
    message = gettext_noop("Only a person with an account can do that.")
    status = 403


class SignUpFirst(NeedsAnAccount):
    """A page that is opened leads the guest to the form."""


class NotForPupils(Refusal):
    code = "not_for_pupils"
    message = gettext_noop("A pupil's account cannot do that. Ask your teacher.")
    status = 403


class ClassOnly(Refusal):
    code = "class_only"
    message = gettext_noop("A pupil plays with their class, their teachers and the computer.")
    status = 403


class NoSuchPlayer(NotFound):
    message = gettext_noop("No player has that name.")


class NotAModerator(Refusal):
    code = "not_a_moderator"
    message = gettext_noop("Only moderators can do that.")
    status = 403


class Banned(Refusal):
    code = "banned"
    message = gettext_noop("You are banned until %(until)s. Reason: %(reason)s")
    status = 403


class BannedForGood(Banned):
    message = gettext_noop("You are banned for good. Reason: %(reason)s")


class Muted(Refusal):
    code = "muted"
    message = notices.WORDS["mute"]
    status = 403


class MutedForGood(Muted):
    message = notices.WORDS["mute_for_good"]


class TooManySockets(Refusal):
    code = "too_many_sockets"
    message = gettext_noop("You have more than %(limit)d pages open. Close some and reload.")
    status = 429


class TooManyGuests(Refusal):
    code = "rate_limited"
    message = gettext_noop(
        "One address may bring %(limit)d new guests a minute. Try again shortly."
    )
    status = 429


class TooManyGuestsToday(TooManyGuests):
    message = gettext_noop("One address may bring %(limit)d new guests a day. Sign up to play.")


class BadField(Refusal):
    code = "bad_field"
    message = "%(label)s: %(mistake)s"
    status = 400


class HandedOver(Refusal):
    code = "handed_over"
    message = gettext_noop("The organiser has moved you to another device. Go on playing there.")
    status = 403


class OwnAccount(Refusal):
    code = "own_account"
    message = gettext_noop("You cannot do that to your own account.")


class NameTaken(Refusal):
    code = "name_taken"
    message = gettext_noop("That name, or one that looks just like it, is taken.")


class NameRetired(NameTaken):
    message = gettext_noop("A moderator has withdrawn that name. Choose another.")


class NameReserved(NameTaken):
    message = gettext_noop("That name could pass for the portal or its staff. Choose another.")


class MailNotSent(Refusal):
    code = "mail_not_sent"
    message = gettext_noop("The email could not be sent just now. Try again in a few minutes.")
    status = 503


class TooMuchMail(Refusal):
    code = "rate_limited"
    message = gettext_noop("One address is sent at most %(limit)d emails in ten minutes.")
    status = 429


class NothingToRefund(Refusal):
    code = "nothing_to_refund"
    message = gettext_noop("No points moved, or they have been refunded already.")


def because_of(sanction: Sanction) -> Refusal:
    """What a ban or a mute says to its player."""
    banned = sanction.kind == Sanction.Kind.BAN
    if sanction.ends_at is None:
        return (BannedForGood if banned else MutedForGood)(reason=sanction.reason)
    until = notices.until(sanction.ends_at)
    return (Banned if banned else Muted)(reason=sanction.reason, until=until)
