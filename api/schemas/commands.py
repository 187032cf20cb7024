"""The bodies of the `commands` routes, worked out from the sockets' command tables."""

from typing import Any, Literal

from pydantic import BaseModel, create_model

from api.bodies import Json, body
from sockets.commands import CommandTable

REFERENCE = "#/components/schemas/{model}"

described: list[type[BaseModel]] = []
"""Each command of a route's, with the `type` that names it."""


def takes_commands(prefix: str, table: CommandTable) -> Json:
    own = []
    for command in table.own:
        naming: Any = Literal[command.name]
        name = prefix + command.__name__
        own.append(create_model(name, __base__=command, __doc__=command.__doc__, type=naming))
    described.extend(own)
    return body({"oneOf": [{"$ref": REFERENCE.format(model=each.__name__)} for each in own]})
