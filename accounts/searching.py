"""Finding text whatever its letter case and accents, in the same way on both databases."""

import re
import unicodedata
from collections import defaultdict

MAX_LENGTH = 100

_MARKS = "[\u0300-\u036f]*"


def bare(text: str) -> str:
    """In lower case, and with no accents."""
    return re.sub(_MARKS, "", unicodedata.normalize("NFD", text)).lower()


def _latin_variants() -> dict[str, str]:
    variants: dict[str, str] = defaultdict(str)
    for letter in filter(str.isalpha, map(chr, [*range(0x41, 0x250), *range(0x1E00, 0x1F00)])):
        variants[bare(letter)] += letter
    return dict(variants)


_VARIANTS = _latin_variants()


def pattern_for(term: str) -> str:
    """A regular expression for `iregex`, by which `nuria` finds `Núria` and the other way round."""
    return "".join(map(_any_form_of, unicodedata.normalize("NFC", term[:MAX_LENGTH])))


def _any_form_of(sign: str) -> str:
    variants = _VARIANTS.get(bare(sign))
    return f"[{variants}]{_MARKS}" if variants else re.escape(sign)
