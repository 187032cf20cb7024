"""A name that is one event's alone, such as Joan Vila."""

import re

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from accounts import names
from accounts.refusals import NameReserved
from accounts.reserved import passes_for_staff


def cleaned(typed: str) -> str:
    name = " ".join(names.tidy(typed).replace("’", "'").split())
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


def key_of(name: str) -> str:
    """Equal for names that would be taken for each other on a projector."""
    return re.sub(r"[\W_]", "", names.name_key(name)).replace("i", "l")
