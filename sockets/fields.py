"""Form fields that read a value the way a socket's frames do."""

from typing import Any

from django import forms


class WordField(forms.ChoiceField):
    """A choice, in either letter case and with stray spaces."""

    def to_python(self, value: Any) -> str:
        return str(value or "").strip().lower()
