"""Queries that are built and planned once, as that takes longer than answering them."""

import re
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import Any, Generic, TypeVar, TypeVarTuple

from django.db import connection
from django.db.models import QuerySet

from core.statements import preparing_cursor

Row = TypeVar("Row")
Arguments = TypeVarTuple("Arguments")

_STAND_INS: dict[type, Callable[[int], object]] = {
    int: lambda n: 31_000 + n,
    str: lambda n: f"Stand-in {n}",
    date: lambda n: date(3000, 1, 1) + timedelta(n),
    datetime: lambda n: datetime(3100, 1, 1, tzinfo=UTC) + timedelta(n),
}


def compiled(
    build: "Callable[[*Arguments], QuerySet[Any, Row]]",
) -> "Callable[[*Arguments], Rows[Row]]":
    """For a function whose query depends on its arguments alone: on no setting, and no clock.

    A number, a text, a date or a time must go into the query as it is, and may change each call.
    Each value of any other argument, such as None or False, has a statement of its own.
    """
    return lambda *arguments: Rows(build, arguments)


@dataclass(frozen=True, slots=True)
class Rows(Generic[Row]):
    """Each use asks the database."""

    build: Callable[..., QuerySet[Any, Row]]
    arguments: tuple[Any, ...]

    def __getitem__(self, part: slice) -> list[Row]:
        shape: Any = tuple(type(a) if type(a) in _STAND_INS else a for a in self.arguments)
        query, compiler, sql, order = _statement(
            self.build, shape, part.start, part.stop, connection.vendor
        )
        with preparing_cursor() as cursor:
            cursor.execute(sql, [_as_sent(self.arguments[number]) for number in order])
            found = [row[: compiler.col_count] for row in cursor.fetchall()]
        # The ORM makes its models or tuples of them, as if it had asked itself.
        rows, compiler = query.all(), copy(compiler)
        compiler.execute_sql = lambda *_, **__: [found]
        vars(rows.query)["get_compiler"] = lambda *_, **__: compiler
        return list(rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self[:])

    def first(self) -> Row | None:
        return next(iter(self[:1]), None)

    def count(self) -> int:
        return self.build(*self.arguments).count()


@lru_cache(maxsize=512)
def _statement(
    build: Callable[..., QuerySet[Any, Any]],
    shape: tuple[Hashable, ...],
    start: int | None,
    stop: int | None,
    vendor: str,
) -> tuple[QuerySet[Any, Any], Any, str, list[int]]:
    """It is built twice, with other stand-ins, to find any that is changed on its way in."""
    varying = {n: _STAND_INS[kind] for n, kind in enumerate(shape) if isinstance(kind, type)}
    tries = []
    for first in (1, 101):
        stand_ins = {n: make(first + n) for n, make in varying.items()}
        query = build(*(stand_ins.get(n, each) for n, each in enumerate(shape)))[start:stop]
        compiler = query.all().query.get_compiler(connection=connection)
        sql, values = compiler.as_sql()
        sent = {_as_sent(each): n for n, each in stand_ins.items()}
        tries.append((_with_constants(sql, values, sent), [sent[v] for v in values if v in sent]))
    if tries[0] != tries[1] or set(varying) != set(tries[0][1]):
        raise TypeError(f"{build.__qualname__} does not pass its arguments on as they are.")
    converters = compiler.get_converters([column for column, *_ in compiler.select])
    vars(compiler)["get_converters"] = lambda _: converters
    return query, compiler, *tries[0]


def _with_constants(sql: str, values: Iterable[object], varying: Container[object]) -> str:
    """A plan that is made once can use a partial index only if it sees them."""
    quoted = connection.schema_editor().quote_value
    texts = ("%s" if each in varying else quoted(each).replace("%", "%%") for each in values)
    return re.sub("%.", lambda mark: next(texts) if mark[0] == "%s" else mark[0], sql)


def _as_sent(value: object) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value
