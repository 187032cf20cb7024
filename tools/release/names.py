"""The public names of the portal's packages, read with griffe.

A snapshot lists each module, and indented under it each name with its arguments.
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import griffe

from tools.release import signatures

Member = griffe.Object | griffe.Alias

CALLED_IMPLICITLY = ("__init__", "__call__")


def snapshot_of(source: Path) -> str:
    packages = sorted(file.parent.name for file in source.glob("*/__init__.py"))
    code = Code(source)
    lines = []
    for package in packages:
        if package not in ("benchmarks", "tests", "tools"):
            for module in _modules_in(code.package(package)):
                lines += [module.path, *(f"  {name}" for name in _names_in(module, code))]
    return "".join(f"{line}\n" for line in lines)


def broken(snapshot: str, source: Path) -> list[str]:
    code = Code(source)
    faults = []
    for path, released in _entries(snapshot.splitlines()):
        found = code.find(path)
        if found is None:
            faults.append(f"{path} is gone")
        elif released and (current := code.signature_of(found)) is None:
            faults.append(f"{path} is no longer a function")
        elif released and current:
            faults += [f"{path} {fault}" for fault in signatures.broken(released, current)]
    return faults


class Code:
    """A source tree, never imported. A library is read only when a name leads into it."""

    def __init__(self, source: Path) -> None:
        self._loader = griffe.GriffeLoader(search_paths=[source, *sys.path])

    def package(self, name: str) -> Member:
        if name not in self._loader.modules_collection:
            self._loader.load(name, try_relative_path=False)
        package: Member = self._loader.modules_collection[name]
        return package

    def find(self, path: str) -> griffe.Object | None:
        """What the path leads to, through imports and base classes."""
        package, *steps = path.split(".")
        try:
            found = self._defined(self.package(package))
        except ImportError:
            return None
        for step in steps:
            found = None if found is None else self._member(found, step)
        return found

    def signature_of(self, found: griffe.Object) -> str | None:
        """None for what is not a function. A class has a signature if it is a named tuple."""
        if isinstance(found, griffe.Function):
            return signatures.spell(found.parameters)
        if isinstance(found, griffe.Class) and "typing.NamedTuple" in _bases_of(found):
            return signatures.spell(_fields_of(found))
        if isinstance(found, griffe.Attribute) and isinstance(
            found.value, griffe.ExprName | griffe.ExprAttribute
        ):
            other = self.find(found.value.canonical_path)
            return None if other is None or other is found else self.signature_of(other)
        return None

    def _member(self, owner: griffe.Object, name: str) -> griffe.Object | None:
        if name in owner.members:
            return self._defined(owner.members[name])
        if isinstance(owner, griffe.Attribute) and isinstance(owner.value, griffe.Expr):
            others = [owner.value.canonical_path]  # `OldName = NewName`
        else:
            others = _bases_of(owner) if isinstance(owner, griffe.Class) else []
        found = (self.find(f"{other}.{name}") for other in others if other != owner.path)
        return next((each for each in found if each is not None), None)

    def _defined(self, member: Member) -> griffe.Object | None:
        if not member.runtime:
            return None
        return self.find(member.target_path) if isinstance(member, griffe.Alias) else member


def _modules_in(module: Member) -> Iterator[Member]:
    yield module
    for name, member in sorted(module.members.items()):
        if isinstance(member, griffe.Module) and name != "migrations" and name[0] != "_":
            yield from _modules_in(member)


def _names_in(owner: Member, code: Code, above: str = "") -> Iterator[str]:
    for name, member in owner.members.items():
        is_public = not name.startswith("_") or name in CALLED_IMPLICITLY
        is_borrowed = isinstance(member, griffe.Alias) and not member.is_exported
        if not is_public or is_borrowed or isinstance(member, griffe.Module):
            continue
        found = code.find(member.path)
        if found is None:
            continue
        is_value = isinstance(found, griffe.Attribute)
        yield above + name + ("" if is_value else code.signature_of(found) or "")
        if isinstance(member, griffe.Class):
            yield from _names_in(member, code, f"{above}{name}.")


def _entries(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each dotted path, with its signature if it has one."""
    module = ""
    for line in lines:
        if line.startswith(" "):
            name, bracket, rest = line.strip().partition("(")
            yield f"{module}.{name}", bracket + rest
        else:
            module = line
            yield module, ""


def _bases_of(kind: griffe.Class) -> list[str]:
    return [base if isinstance(base, str) else base.canonical_path for base in kind.bases]


def _fields_of(kind: griffe.Class) -> list[griffe.Parameter]:
    return [
        griffe.Parameter(name, kind=griffe.ParameterKind.positional_or_keyword, default=field.value)
        for name, field in kind.members.items()
        if isinstance(field, griffe.Attribute) and "property" not in field.labels
    ]
