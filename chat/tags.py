from django import template
from django.utils.translation import gettext

from chat.phrases import PHRASES

register = template.Library()


@register.simple_tag
def phrases() -> list[tuple[str, str]]:
    return [(name, gettext(words)) for name, words in PHRASES.items()]
