"""The bodies of the two `commands` routes, worked out from the games' command tables."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import BaseModel, create_model

from api.bodies import Json, body
from api.schemas.common import Shape
from battleship.commands import COMMANDS as OF_A_MATCH
from chat.phrases import PHRASES
from sockets.commands import CommandTable
from trencadis.commands import COMMANDS as OF_A_PUZZLE

REFERENCE = "#/components/schemas/{model}"

PhraseName: Any = Literal[tuple(PHRASES)]


class Chat(Shape):
    """A line in the match's chat."""

    text: str


class Phrase(Shape):
    """A ready-made line, which each reader sees in their own language."""

    phrase: PhraseName


class Hint(Shape):
    """The next move of a solution. A win with one earns a single star, and sets no record."""


class Coach(Shape):
    """The method's next step. It counts as a hint."""


def _by_name(table: CommandTable[Any], *more: type[BaseModel]) -> dict[str, type[BaseModel]]:
    return {name: table[name] for name in table} | {each.__name__.lower(): each for each in more}


TABLES = {"Match": _by_name(OF_A_MATCH, Chat, Phrase), "Puzzle": _by_name(OF_A_PUZZLE, Hint, Coach)}


def takes_commands_of(game: str) -> Json:
    names = (game + command.__name__ for command in TABLES[game].values())
    return body({"oneOf": [{"$ref": REFERENCE.format(model=name)} for name in names]})


def models() -> Iterator[type[BaseModel]]:
    """Each command with the `type` that names it."""
    for game, table in TABLES.items():
        for name, command in table.items():
            naming: Any = Literal[name]
            yield create_model(
                game + command.__name__, __base__=command, __doc__=command.__doc__, type=naming
            )
