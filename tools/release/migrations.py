"""A fingerprint of each migration file."""

from hashlib import sha256
from pathlib import Path


def digests_in(source: Path) -> dict[str, str]:
    # Read as text, so that a checkout's line endings make no difference.
    return {
        file.relative_to(source).as_posix(): sha256(file.read_text("utf-8").encode()).hexdigest()
        for file in sorted(source.glob("*/migrations/[0-9]*.py"))
    }
