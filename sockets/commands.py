"""What a client can send: each command's name, audience and typed fields, stated once."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from django.core.exceptions import ImproperlyConfigured
from pydantic import BaseModel, BeforeValidator, StrictBool, StrictStr, ValidationError
from pydantic_core import ErrorDetails

from core.clock import Moment
from core.refusal import Refusal
from sockets.frames import MissingField, UnknownType, WrongChoice, WrongField

R = TypeVar("R")
M = TypeVar("M", bound=BaseModel)

AnyCase = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
"""For a choice, which may come in either letter case and with stray spaces."""

_JSON_TYPES = {
    "string_type": "string",
    "int_type": "integer",
    "bool_type": "boolean",
    "list_type": "array",
    "model_type": "array<object>",
}


class Sender(Enum):
    """A command's audience, among those whom its socket has let in."""

    WATCHER = auto()
    PLAYER = auto()
    """Not by a token that can only read. Whether they have a seat is for the rules to say."""


class Caller(NamedTuple):
    code: str
    user_id: int | None
    device: str = ""


class Command(BaseModel):
    """Its fields take pydantic's strict types, so that `true` is no integer and `"7"` no number."""

    name: ClassVar[str]
    audience: ClassVar[Sender]


class Ping(Command):
    name = "ping"
    audience = Sender.WATCHER


class Looking(Command):
    name = "looking"
    audience = Sender.WATCHER
    looking: StrictBool


class GameCommand(Command, Generic[R]):
    def run(self, caller: Caller, now: Moment) -> R:
        raise NotImplementedError


class Sync(GameCommand[Any]):
    """Apply a deadline that is due, and return the state."""

    name = "sync"
    audience = Sender.WATCHER


class Frequent(GameCommand[R]):
    """One that comes by the thousand, and so is worked out from memory and saved in a batch."""

    def draft(self, caller: Caller, last: Any, now: Moment) -> object | None:
        """What `run` would save if the game still stood as in `last`. It makes no query."""
        raise NotImplementedError


class _Envelope(BaseModel):
    type: StrictStr


class CommandTable:
    def __init__(self, *commands: type[Command]) -> None:
        if silent := [each.name for each in commands if "audience" not in vars(each)]:
            raise ImproperlyConfigured(f"These declare no audience: {', '.join(silent)}")
        self.own = commands
        every: tuple[type[Command], ...] = (Ping, Looking, *commands)
        self._by_name = {each.name: each for each in every}

    def kind_of(self, fields: Mapping[str, Any]) -> type[Command]:
        if isinstance(name := fields.get("type"), str) and name in self._by_name:
            return self._by_name[name]
        read(_Envelope, fields)
        raise UnknownType(known=", ".join(each.name for each in self.own or (Ping, Looking)))


def read(kind: type[M], fields: Mapping[str, Any]) -> M:
    try:
        return kind.model_validate(fields)
    except ValidationError as errors:
        raise _refusal_of(errors.errors()[0]) from None


def _refusal_of(error: ErrorDetails) -> Refusal:
    name = [step for step in error["loc"] if isinstance(step, str)][-1]
    if error["type"] == "missing" or (error["input"] is None and error["loc"][-1] == name):
        return MissingField(name=name)
    if choices := error.get("ctx", {}).get("expected"):
        return WrongChoice(name=name, choices=choices.replace(" or ", ", ").replace("'", ""))
    return WrongField(name=name, kind=_JSON_TYPES.get(error["type"], "string"))
