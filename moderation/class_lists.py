"""Reading a class list as a teacher pastes it, and naming its accounts."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from accounts import names
from accounts.searching import bare

_SEPARATORS = "\t;|,"
_FIRST_NAME = re.compile(r"(first|given|fore|christian) ?names?|names?|nombres?|noms?")
_SURNAME = re.compile(
    r"((primer|segundo|segon|1r|2n) )?"
    r"(sur ?names?|(last|family) ?names?|apellidos?|cognoms?)( ?\d)?"
)
_TITLE = re.compile(
    r"\b(class|clase|classe|curso|curs|grupo?|group|list|lista|llista|listado|alumn[aeo]?s?|alumnat"
    r"|pupils?|students?|names?|nombres?|noms?|apellidos|cognoms|total|tutora?|teacher)\b"
)
_NUMBERING = re.compile(r"^\s*(\d+\s*[.):ºª°-]*|[-–•*·])\s*")

Row = tuple[int, str, list[str]]
"""A line's number, its text and its cells."""


class Flaw(StrEnum):
    HEADING = "heading"
    NO_NAME = "no_name"
    NOT_ALLOWED = "not_allowed"


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    text: str
    first_name: str = ""
    surname: str = ""
    account: str = ""
    flaw: Flaw | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    lines: list[Line]
    """Every one that is not empty."""
    is_surname_first: bool


def read(pasted: str, *, swapped: bool = False) -> Reading:
    rows = _rows_of(pasted)
    heading = next((at for at, (_, _, cells) in enumerate(rows) if _columns_named_in(cells)), None)
    if heading is not None and (columns := _columns_named_in(rows[heading][2])):
        first, surnames = columns
        is_surname_first = (surnames[0] < first) != swapped

        def split(cells: list[str]) -> tuple[str, str]:
            width = max(first, *surnames) + 1
            cells = (cells + [""] * width)[:width]
            parts = cells[first], " ".join(cells[column] for column in surnames)
            if not all(map(str.strip, parts)):
                return _split(_wordy(cells), is_surname_first)
            return parts[::-1] if swapped else parts
    else:
        heading, rows = _last_of_the_title(rows), _without_remarks(rows)
        in_parts = [row for row in rows if len(_wordy(row[2])) > 1]
        in_their_order = _looks_surname_first(in_parts) != swapped
        whole = [r for r in rows if len(_wordy(r[2])) == 1 and not _TITLE.search(bare(r[1]))]
        is_surname_first = in_their_order if len(in_parts) > len(whole) else swapped

        def split(cells: list[str]) -> tuple[str, str]:
            parts = _wordy(cells)
            return _split(parts, in_their_order if len(parts) > 1 else is_surname_first)

    lines = []
    for at, (number, text, cells) in enumerate(rows):
        if (heading is not None and at <= heading) or _TITLE.search(bare(text)):
            lines.append(Line(number, text, flaw=Flaw.HEADING))
            continue
        first_name, surname = map(_tidy, split(cells))
        is_a_name = first_name and not re.search(r"[\d@:=]", first_name + surname)
        lines.append(
            Line(number, text, first_name, surname, flaw=None if is_a_name else Flaw.NO_NAME)
        )
    return Reading(lines, is_surname_first)


def with_accounts(lines: Sequence[Line], is_free: Callable[[str], bool]) -> list[Line]:
    """The first name, and as much of the surname as tells it from the others in the class."""
    usable = [line for line in lines if not line.flaw]
    wholes = {names.name_key(_account(line, len(line.surname))) for line in usable}
    shared = Counter(whole[:length] for whole in wholes for length in range(len(whole) + 1))
    given: set[str] = set()

    def named(line: Line) -> Line:
        whole = _account(line, len(line.surname))
        parts = (_account(line, length) for length in range(1, len(line.surname)))
        telling = (part for part in parts if shared[names.name_key(part)] == 1)
        numbered = (f"{whole[: names.MAX_LENGTH - 3]}{n}" for n in range(2, 20))
        for account in (*telling, whole, *numbered):
            keys = {names.name_key(account), names.shape_key(account)}
            if not keys & given and is_free(account):
                given.update(keys)
                return replace(line, account=account)
        return replace(line, flaw=Flaw.NOT_ALLOWED)

    return [line if line.flaw else named(line) for line in lines]


def _rows_of(pasted: str) -> list[Row]:
    text = names.tidy(
        "".join(sign for sign in f".{pasted}." if unicodedata.category(sign) != "Cf")
    )[1:-1]
    lines = [
        (n, line) for n, line in enumerate(text.splitlines(), start=1) if re.search(r"\w", line)
    ]
    separator = max(_SEPARATORS, key=lambda sign: sum(sign in line.strip() for _, line in lines))
    rows = [
        (
            n,
            " ".join(line.split()),
            [
                cell.strip()
                for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            ],
        )
        for n, line in lines
    ]
    if len(rows) == 1 and len(cells := _wordy(rows[0][2])) > 2:  # All on one line.
        return [(rows[0][0], cell, [cell]) for cell in cells]
    return rows


def _columns_named_in(cells: list[str]) -> tuple[int, list[int]] | None:
    labels = [re.sub(r"[\W_]+", " ", bare(cell)).strip() for cell in cells]
    first = [at for at, label in enumerate(labels) if _FIRST_NAME.fullmatch(label)]
    surnames = [at for at, label in enumerate(labels) if _SURNAME.fullmatch(label)]
    return (first[0], surnames) if first and surnames else None


def _last_of_the_title(rows: list[Row]) -> int | None:
    """Where all the rest is in columns, the lines above that are not in columns are a title."""
    in_columns = [len(_wordy(cells)) > 1 for *_, cells in rows]
    above = in_columns.index(True) if any(in_columns) else 0
    return above - 1 if 0 < above < len(rows) / 2 and all(in_columns[above:]) else None


def _without_remarks(rows: list[Row]) -> list[Row]:
    """A last column, beyond the two that a name needs, that says one of two things of everybody."""
    lasts = [cells[-1] for *_, cells in rows if len(_wordy(cells)) > 2]
    if len(lasts) < max(4, len(rows) / 2) or len(set(lasts)) > 2:
        return rows
    return [(n, text, cells[:-1] if cells[-1] in lasts else cells) for n, text, cells in rows]


def _wordy(cells: list[str]) -> list[str]:
    """Without numbers, dates and addresses. `Surname, Name` may stand in one cell."""
    unnumbered = (_NUMBERING.sub("", cell) for cell in cells if "@" not in cell)
    parts = (part.strip() for cell in unnumbered for part in cell.split(","))
    return [part for part in parts if re.search(r"[^\W\d_]", part)]


def _looks_surname_first(rows: list[Row]) -> bool:
    """Surnames are the ones in capitals, or the longer ones, or else those before a comma."""
    pairs = [(cells[0], cells[1]) for *_, row in rows if len(cells := _wordy(row)) > 1]
    capitals = sum(one.isupper() - other.isupper() for one, other in pairs)
    words = sum(len(one.split()) - len(other.split()) for one, other in pairs)
    commas = sum("," in text for _, text, _ in rows) > len(rows) / 2
    return bool(pairs) and (capitals or words or commas) > 0


def _split(cells: list[str], is_surname_first: bool) -> tuple[str, str]:
    parts = cells if len(cells) > 1 else "".join(cells).split()
    if not parts:
        return "", ""
    if is_surname_first:
        return parts[-1], " ".join(parts[:-1])
    return parts[0], " ".join(parts[1:])


def _tidy(name: str) -> str:
    words = _NUMBERING.sub("", name).split()
    if words and words[0].istitle():  # Typed with care, as in `Puig i Soler`.
        return " ".join(word.title() if word.isupper() else word for word in words)
    return " ".join(word.title() if word.isupper() or word.islower() else word for word in words)


def _account(line: Line, letters: int) -> str:
    first, surname = (
        "".join(filter(_is_of_a_word, part)) for part in (line.first_name, line.surname)
    )
    return (f"{first}.{surname[:letters]}" if surname else first)[: names.MAX_LENGTH]


def _is_of_a_word(sign: str) -> bool:
    return unicodedata.category(sign)[0] in "LM"
