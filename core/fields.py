"""Form fields that tidy what was typed."""

import unicodedata
from typing import Any

from django import forms


class WordField(forms.ChoiceField):
    """A choice, in either letter case and with stray spaces."""

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()


class TitleField(forms.CharField):
    """One line, with no characters that are unseen or turn the text around."""

    def to_python(self, value: Any) -> str:
        words = " ".join(str(value or "").split())
        return "".join(sign for sign in words if unicodedata.category(sign)[0] != "C")
