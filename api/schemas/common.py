"""Shapes that several routes answer with."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

T = TypeVar("T")


class Shape(BaseModel):
    # Descriptions go in `Field`: reading them from docstrings costs a fifth of a server's start.
    model_config = ConfigDict(defer_build=True)


class Refused(Shape):
    """The request changed nothing."""

    code: str = Field(description="For programs. It stays the same in later releases.")
    message: str = Field(description="For people, in the language that `Accept-Language` asks for.")


class Opened(Shape):
    code: str = Field(description="Of the match, event or puzzle, as it stands in addresses.")


class Listed(Shape, Generic[T]):
    items: list[T]
    next_page: int | None

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}List"


def next_page(number: int, has_next: bool) -> int | None:
    return number + 1 if has_next else None


def one_of(words: Iterable[str]) -> Any:
    """The description of a field whose words depend on the games that are installed."""
    return Field(json_schema_extra={"enum": list(dict.fromkeys(words))})
