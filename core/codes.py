"""The short random codes that name matches and games in addresses."""

import secrets

LENGTH = 10
# Lower case only, and nothing that is misread when a link is copied by hand. 49 bits in all.
ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


class CodeConverter:
    """Reads a code from an address in either letter case."""

    regex = f"[0-9A-Za-z]{{{LENGTH}}}"

    def to_python(self, value: str) -> str:
        return value.lower()

    def to_url(self, value: str) -> str:
        return value
