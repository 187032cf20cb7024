"""What may be said. Pure."""

import unicodedata

from chat.refusals import EmptyMessage, MessageTooLong, UnwritableText

MAX_LENGTH = 500

_DIRECTION_OVERRIDES = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def message_text(typed: str) -> str:
    """One line of text, which both databases can store and which cannot reorder its neighbours."""
    text = " ".join(typed.translate(_DIRECTION_OVERRIDES).splitlines()).replace("\t", " ").strip()
    if len(text) > MAX_LENGTH:
        raise MessageTooLong(limit=MAX_LENGTH, length=len(text))
    categories = {unicodedata.category(character) for character in text}
    if categories & {"Cc", "Cs"}:
        raise UnwritableText
    if categories <= {"Cf", "Zs"}:
        raise EmptyMessage
    return text
