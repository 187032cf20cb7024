"""Shapes that several routes answer with."""

from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict

T = TypeVar("T")


class Shape(BaseModel):
    """A field's docstring is its description in the document."""

    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class Refused(Shape):
    """The request changed nothing."""

    code: str
    """For programs. It stays the same in later releases."""
    message: str
    """For people, in the language that `Accept-Language` asks for."""


class Opened(Shape):
    code: str
    """Of the match, event or puzzle, as it stands in addresses."""


class Listed(Shape, Generic[T]):
    items: list[T]
    next_page: int | None

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}List"


def next_page(number: int, has_next: bool) -> int | None:
    return number + 1 if has_next else None
