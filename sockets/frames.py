"""Reading what a client sent. No refusal repeats the client's own text."""

import json
from typing import Any

import msgspec

from core.refusal import Refusal, gettext_noop

MAX_CHARACTERS = 16_384
MAX_DEPTH = 8


class BinaryFrame(Refusal):
    code = "binary_frame"
    message = gettext_noop("Send JSON as text, not as a binary frame.")


class FrameTooLarge(Refusal):
    code = "frame_too_large"
    message = gettext_noop("A frame holds at most %(limit)d characters.")


class BadJson(Refusal):
    code = "bad_json"
    message = gettext_noop("A frame must be a JSON object.")


class TooDeep(Refusal):
    code = "bad_json"
    message = gettext_noop("JSON may be nested at most %(limit)d levels deep.")


class UnknownType(Refusal):
    code = "unknown_type"
    message = gettext_noop("Unknown type. This socket understands: %(known)s.")


class MissingField(Refusal):
    code = "bad_field"
    message = gettext_noop("The field “%(name)s” is missing.")


class WrongField(Refusal):
    code = "bad_field"
    message = gettext_noop("The field “%(name)s” must be of type %(kind)s.")


class WrongChoice(Refusal):
    code = "bad_field"
    message = gettext_noop("The field “%(name)s” must be one of: %(choices)s.")


def fields_of(text: str | None) -> dict[str, Any]:
    if text is None:
        raise BinaryFrame
    if len(text) > MAX_CHARACTERS:
        raise FrameTooLarge(limit=MAX_CHARACTERS)
    try:
        fields = json.loads(text)
    except RecursionError:
        raise TooDeep(limit=MAX_DEPTH) from None
    except ValueError:
        raise BadJson from None
    if not isinstance(fields, dict):
        raise BadJson
    if _is_deeper(fields, MAX_DEPTH):
        raise TooDeep(limit=MAX_DEPTH)
    return fields


def _is_deeper(value: object, levels: int) -> bool:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list):
        return False
    return levels == 0 or any(_is_deeper(item, levels - 1) for item in value)


def encode(message: object) -> str:
    return json.dumps(message, separators=(",", ":"))


def encode_state(state: object) -> str:
    """Several times as fast, for what holds nothing that a client may have made odd or endless."""
    return msgspec.json.encode(state).decode()
