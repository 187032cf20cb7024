"""Privacy, terms and contact: the operator's own words, or the portal's until there are some."""

from django.conf import settings
from django.contrib.flatpages.models import FlatPage
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt

from accounts.actions.guests import KEPT_UNSEEN
from chat.actions import PUBLIC_CHAT_KEPT
from matches.actions.sweeps import CANCELLED_KEPT

TITLES = {"privacy": _("Privacy"), "terms": _("Terms"), "contact": _("Contact")}

_markdown = (
    MarkdownIt("commonmark", {"html": False, "breaks": True, "linkify": True})
    .enable(["table", "linkify"])
    .disable("image")
)


def key_of(name: str, language: str) -> str:
    """The `url` under which one language's text is stored."""
    return f"/{name}/{language}/"


@require_safe
def page(request: HttpRequest, name: str) -> HttpResponse:
    written = {each.url: each for each in FlatPage.objects.filter(url__startswith=f"/{name}/")}
    languages = (get_language() or "", *dict(settings.LANGUAGES))
    language = next((one for one in languages if key_of(name, one) in written), None)
    context: dict[str, object] = {"title": TITLES[name], "key": key_of(name, languages[0])}
    if language is not None:
        found = written[key_of(name, language)]
        context |= {"text": mark_safe(_markdown.render(found.content)), "page_id": found.pk}
        return render(request, "site/written.html", {**context, "written_in": language})
    days = {
        "guest": KEPT_UNSEEN.days,
        "lobby_chat": PUBLIC_CHAT_KEPT.days,
        "unplayed": CANCELLED_KEPT.days,
        "login": settings.SESSION_COOKIE_AGE // (24 * 60 * 60),
    }
    return render(request, f"site/{name}.html", {**context, "days": days})
