from django import forms
from django.utils.translation import gettext_lazy as _

from core.fields import WordField
from trencadis.rules.setup import Choice
from trencadis.rules.shuffle import SHUFFLES

_OUT_OF_RANGE = _("The difficulty goes from 1 to 10.")


class RandomForm(forms.Form):
    difficulty = forms.IntegerField(
        label=_("Difficulty"),
        min_value=1,
        max_value=len(SHUFFLES),
        error_messages=dict.fromkeys(["min_value", "max_value", "invalid"], _OUT_OF_RANGE),
    )
    time_mode = WordField(
        label=_("Time"), choices={"free": _("Free Time"), "attack": _("Time Attack")}
    )
    limited_moves = forms.BooleanField(
        label=_("Limited moves"),
        help_text=_("With Time Attack too, you can trade moves and seconds three times."),
        required=False,
    )
    incognitus = forms.BooleanField(
        label=_("Incognitus"), help_text=_("Some tiles hide their colour."), required=False
    )

    @classmethod
    def showing(cls, choice: Choice) -> "RandomForm":
        return cls(
            initial={
                "difficulty": choice.difficulty,
                "time_mode": "attack" if choice.time_attack else "free",
                "limited_moves": choice.limited_moves,
                "incognitus": choice.incognitus,
            }
        )

    def choice(self) -> Choice:
        data = self.cleaned_data
        return Choice(
            data["difficulty"],
            data["time_mode"] == "attack",
            data["limited_moves"],
            data["incognitus"],
        )


class MonthForm(forms.Form):
    month = forms.DateField(input_formats=["%Y-%m"], required=False)


class DayForm(forms.Form):
    day = forms.DateField()
