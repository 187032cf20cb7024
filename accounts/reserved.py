"""Names that would pass for the portal or its staff, in any of its languages."""

import re
import unicodedata

from accounts import names

_ANYWHERE = "moderator moderador moderation moderacio administrator administrador"
_AS_A_WORD = "admin admins staff superuser superusuari superusuario"
_COMPUTER = "computer computadora ordenador ordinador"
_LEVELS = "easy normal hard facil dificil"
_TEAM = "team equipo equip official oficial support soporte suport"
_ALONE = "system sistema deletedplayer jugadoreliminado jugadoreliminat"
_ARTICLES = "the el la l"


def passes_for_staff(name: str, portal_name: str) -> bool:
    """Letter case, accents, look-alikes, punctuation and a number at the end make no difference."""
    portal = f"({re.escape(_plain(portal_name))})"
    team = _any_of(_TEAM)
    alone = (
        f"{_any_of(_ARTICLES)}?{_any_of(_COMPUTER)}{_any_of(_LEVELS)}?"
        f"|{team}?{portal}{team}?|{team}|{_any_of(_ALONE)}|{_any_of(_AS_A_WORD)}"
    )
    words = re.split(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])", names.tidy(name))
    return bool(
        any(re.fullmatch(alone, _plain(form)) for form in (name, re.sub(r"\d+$", "", name)))
        or re.search(_any_of(_ANYWHERE), _plain(name))
        or any(re.fullmatch(_any_of(_AS_A_WORD), _plain(word)) for word in words)
    )


def _any_of(words: str) -> str:
    return f"({'|'.join(map(_plain, words.split()))})"


def _plain(text: str) -> str:
    letters = (sign for sign in names.name_key(text) if unicodedata.category(sign)[0] in "LN")
    return "".join(letters).replace("i", "l")
