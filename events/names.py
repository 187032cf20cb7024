"""A name that is one event's alone, such as Joan Vila."""

import re
import unicodedata
from functools import lru_cache

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from accounts import names
from accounts.refusals import NameReserved
from accounts.reserved import passes_for_staff


def cleaned(typed: str) -> str:
    # Tidying would make "Ma José" of "Mª José".
    tidy = re.sub("[^ªº]+", lambda part: unicodedata.normalize("NFKC", part[0]), typed)
    name = " ".join(tidy.replace("’", "'").split())
    try:
        names.validate_name(re.sub(r"[ ']", "-", name))
    except ValidationError:
        rule = gettext(
            "A name has 2 to 30 letters, digits or spaces, and starts with a letter or digit."
        )
        raise ValidationError(rule) from None
    if passes_for_staff(name, settings.PORTAL_NAME):
        raise ValidationError(NameReserved().words(gettext))
    return name


def are_alike(one: str, other: str) -> bool:
    """Whether they would be taken for each other on a projector."""
    return not keys_of(one).isdisjoint(keys_of(other))


@lru_cache(maxsize=4096)
def keys_of(name: str) -> frozenset[tuple[int, str]]:
    keys = (names.name_key(name), names.shape_key(name))
    return frozenset(enumerate(re.sub(r"[\W_]", "", key) for key in keys))
