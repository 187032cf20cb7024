from core.refusal import Refusal, gettext_noop


class EmptyMessage(Refusal):
    code = "empty_message"
    message = gettext_noop("The message is empty.")


class MessageTooLong(Refusal):
    code = "message_too_long"
    message = gettext_noop("A message has at most %(limit)d characters, and this has %(length)d.")


class UnwritableText(Refusal):
    code = "bad_text"
    message = gettext_noop("The message holds a control character or a broken one.")


class NotInRoom(Refusal):
    code = "not_a_player"
    message = gettext_noop("This chat is for the two players.")
    status = 403


class ChattingTooFast(Refusal):
    code = "rate_limited"
    message = gettext_noop("Slow down: at most %(limit)d messages in %(seconds)d seconds.")
    status = 429


class PhrasesOnly(Refusal):
    code = "chat_restricted"
    message = gettext_noop("Here you can send ready-made phrases only.")
    status = 403


class ChatOff(PhrasesOnly):
    message = gettext_noop("Chat is off here.")
