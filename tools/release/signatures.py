"""Whether every call that fitted a released signature still fits."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from griffe import Parameter, ParameterKind


def spell(parameters: Iterable[Parameter]) -> str:
    """`(a, /, b=..., *, c)`. Types and the values of defaults are left out, as they may change."""
    spelt: dict[ParameterKind | None, list[str]] = {kind: [] for kind in ParameterKind}
    for each in parameters:
        is_variadic = each.kind in (ParameterKind.var_positional, ParameterKind.var_keyword)
        spelt[each.kind].append(each.name if each.required or is_variadic else f"{each.name}=...")
    words = spelt[ParameterKind.positional_only]
    if words:
        words.append("/")
    words += spelt[ParameterKind.positional_or_keyword]
    if spelt[ParameterKind.var_positional] or spelt[ParameterKind.keyword_only]:
        words.append("*" + "".join(spelt[ParameterKind.var_positional]))
    words += spelt[ParameterKind.keyword_only]
    words += [f"**{name}" for name in spelt[ParameterKind.var_keyword]]
    return f"({', '.join(words)})"


@dataclass(frozen=True, slots=True)
class Argument:
    name: str
    position: int | None
    has_keyword: bool
    is_required: bool

    def takes_calls_to(self, old: "Argument") -> bool:
        """Whether this is the argument that `old` was."""
        if old.has_keyword:
            return self.has_keyword and self.name == old.name
        return self.position == old.position


def broken(released: str, current: str) -> Iterator[str]:
    before, after = _parse(released), _parse(current)
    unmatched = _arguments(after)
    for old in _arguments(before):
        new = next((each for each in unmatched if each.takes_calls_to(old)), None)
        if new is None:
            yield f"has lost the argument {old.name}"
            continue
        unmatched.remove(new)
        if old.position not in (None, new.position):
            yield f"has moved the argument {old.name}"
        if new.is_required and not old.is_required:
            yield f"now requires {new.name}"
    yield from (f"now requires {new.name}" for new in unmatched if new.is_required)
    if before.vararg and not after.vararg:
        yield f"has lost *{before.vararg.arg}"
    if before.kwarg and not after.kwarg:
        yield f"has lost **{before.kwarg.arg}"


def _parse(signature: str) -> ast.arguments:
    definition = ast.parse(f"def _{signature}: ...").body[0]
    assert isinstance(definition, ast.FunctionDef)
    return definition.args


def _arguments(parsed: ast.arguments) -> list[Argument]:
    positional = [*parsed.posonlyargs, *parsed.args]
    first_optional = len(positional) - len(parsed.defaults)
    return [
        Argument(each.arg, position, each in parsed.args, position < first_optional)
        for position, each in enumerate(positional)
    ] + [
        Argument(each.arg, None, True, default is None)
        for each, default in zip(parsed.kwonlyargs, parsed.kw_defaults, strict=True)
    ]
