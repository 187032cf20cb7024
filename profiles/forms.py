from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms import NameField
from core.fields import TitleField


class TokenForm(forms.Form):
    name = TitleField(label=_("What it is for"), max_length=40)
    may_play = forms.BooleanField(
        label=_("It can play"),
        help_text=_("Casual games only. Otherwise it can only read."),
        required=False,
    )


class BotForm(forms.Form):
    bot_name = NameField(
        label=_("The bot's name"), help_text=_("What other players will see. No spaces.")
    )
