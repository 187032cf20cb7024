from core.refusal import Refusal, gettext_noop


class SuperusersOnly(Refusal):
    code = "not_a_superuser"
    message = gettext_noop("Only a superuser can do that.")
    status = 403


class OwnCase(Refusal):
    code = "own_case"
    message = gettext_noop("You are a party to this case, so another moderator must handle it.")
    status = 403


class LeftToOthers(OwnCase):
    message = gettext_noop(
        "Another moderator must refund the matches that you or your bots played (%(players)s)."
    )


class AboveSanction(Refusal):
    code = "superuser"
    message = gettext_noop("A superuser cannot be sanctioned.")
    status = 403


class AlreadyHandled(Refusal):
    code = "already_handled"
    message = gettext_noop("That has already been dealt with.")


class AccountGone(Refusal):
    code = "account_deleted"
    message = gettext_noop("That account has been deleted.")


class SampleAccount(Refusal):
    code = "sample_account"
    message = gettext_noop("Nobody can log in to a sample account.")


class NothingToReport(Refusal):
    code = "not_found"
    message = gettext_noop("That message or player no longer exists.")
    status = 404


class TooManyReports(Refusal):
    code = "rate_limited"
    message = gettext_noop("You can send at most %(limit)d reports an hour.")
    status = 429


class TooManyPasswords(Refusal):
    code = "rate_limited"
    message = gettext_noop("You can try at most %(limit)d passwords a minute.")
    status = 429


class NotAClassAccount(Refusal):
    code = "not_a_class_account"
    message = gettext_noop("That is for pupils' accounts only.")
    status = 403


class NotTheirTeacher(Refusal):
    code = "not_their_teacher"
    message = gettext_noop("Only a teacher of that class can do that.")
    status = 403


class TooManyPupils(Refusal):
    code = "too_many_pupils"
    message = gettext_noop(
        "A list holds at most %(limit)d pupils, and this one has %(count)d lines."
    )
