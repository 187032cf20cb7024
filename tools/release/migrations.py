"""A fingerprint of each migration file. Its imports may follow a move, so they do not count."""

import ast
from hashlib import sha256
from pathlib import Path


def digests_in(source: Path) -> dict[str, str]:
    return {
        file.relative_to(source).as_posix(): digest_of(file.read_text("utf-8"))
        for file in sorted(source.glob("*/migrations/[0-9]*.py"))
    }


def digest_of(migration: str) -> str:
    body = ast.parse(migration).body
    imports = [each for each in body if isinstance(each, ast.Import | ast.ImportFrom)]
    lines = migration.splitlines()
    text = "\n".join(lines[imports[-1].end_lineno :])
    for each in imports:
        for alias in each.names if isinstance(each, ast.Import) else ():
            text = text.replace(f"{alias.name}.", f"{alias.name.rpartition('.')[2]}.")
    return sha256(text.encode()).hexdigest()
