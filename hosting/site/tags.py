"""Template tags and filters for every page."""

from functools import cache
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.contrib.flatpages.models import FlatPage
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html, json_script
from django.utils.translation import get_language, gettext
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog

from accounts import news, qr, return_to, second_factor
from accounts.access import classmates_of, hidden_from
from accounts.links import absolute, is_local
from accounts.models import Notice, User
from accounts.names import first_name, isolated
from core.parts import once
from hosting.serving.network import Network
from hosting.site.scripts import script
from profiles.tags import emblem

register = template.Library()
register.filter(absolute)
register.filter(is_local)
register.simple_tag(script)
register.simple_tag(lambda: settings.NETWORK_URLS[1:], name="other_addresses")
register.simple_tag(qr.svg_of, name="qr_code")


@register.simple_tag
def portal_name() -> str:
    return settings.PORTAL_NAME


@register.simple_tag
def icon(name: str) -> str:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag(takes_context=True)
def and_come_back(context: template.RequestContext) -> str:
    """The query that brings a visitor back to this page after logging in or signing up."""
    request = context.request
    target: str | None = return_to.page_at_or_above(request.path)
    if request.path.startswith("/accounts/"):
        target = request.POST.get("next") or request.GET.get("next")
    return f"?{urlencode({'next': target}, safe='/')}" if target and target != "/" else ""


@register.simple_tag
def script_words() -> str:
    """The scripts' translations, as data that `words.js` reads."""
    return _catalogue(get_language())


@cache
def _catalogue(language: str) -> str:
    view = JavaScriptCatalog()
    folders = [str(path) for path in settings.LOCALE_PATHS]
    view.translation = DjangoTranslation(language, domain="djangojs", localedirs=folders)
    return json_script(view.get_catalog(), "words")


@register.inclusion_tag("hosting/_only_here.html", takes_context=True)
def if_only_here(context: template.RequestContext) -> dict[str, object]:
    """Beside a link that is meant for others."""
    has_switch = Network.current and Network.current.has_a_switch and not settings.NETWORK
    return {
        "is_local": is_local(absolute("/", context.request)),
        "has_switch": has_switch,
        "has_no_owner": bool(settings.SETUP_KEY),
        **{name: context.get(name) for name in ("user", "here", "csrf_token")},
    }


@register.filter
def named_for(player: User, request: HttpRequest | None) -> str:
    """A pupil's own class reads their real name. With no request it is for everybody."""
    if not (player.is_pupil and request and (viewer_id := request.user.pk)):
        return isolated(str(player))
    return isolated(once(request, classmates_of, viewer_id).names.get(player.pk, str(player)))


@register.filter
def first_name_for(pupil: User, request: HttpRequest) -> str:
    known = once(request, classmates_of, pupil.pk).names
    return first_name(known.get(pupil.pk, str(pupil)), known.values())


@register.simple_tag(takes_context=True)
def player_link(context: template.Context, player: User | None) -> str:
    """A name that leads to its profile, if the reader may see it. No player is the computer."""
    if player is None:
        return gettext("Computer")
    request: HttpRequest | None = context.get("request")
    if player.deleted_at or (player.is_pupil and request and _is_hidden(player, request)):
        return str(player)
    name = player.username if player.is_bot else named_for(player, request)
    link = '<a class="name" href="{}">{}{}</a>{}'
    return format_html(link, player.get_absolute_url(), emblem(player), name, player_mark(player))


def _is_hidden(pupil: User, request: HttpRequest) -> bool:
    viewer_id = request.user.pk
    is_known = viewer_id and pupil.pk in once(request, classmates_of, viewer_id).names
    return not is_known and pupil.pk in once(request, _hidden, viewer_id)


def _hidden(viewer_id: int | None) -> set[int]:
    return set(hidden_from(viewer_id).values_list("pk", flat=True))


@register.simple_tag
def player_mark(player: User) -> str:
    """What follows the name of anybody but a person with an account."""
    if player.is_bot:
        word = gettext("bot")
    elif player.temporary or player.is_sample:
        word = gettext("guest") if player.temporary else gettext("sample")
    else:
        return ""
    return format_html(' <span class="tag">{}</span>', word)


@register.simple_tag
def notices_of(player: User) -> list[Notice]:
    return news.from_moderators(player.pk, timezone.now())


@register.filter
def lacks_second_factor(player: User) -> bool:
    return second_factor.is_missing_for(player)


@register.filter
def shown_points(player: User) -> str:
    if player.temporary:
        return ""
    return f"{player.points}{'?' if player.provisional else ''}"


@register.filter
def clock_face(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02d}"


@register.simple_tag(takes_context=True)
def page_link(context: template.RequestContext, parameter: str, number: int) -> str:
    query = context.request.GET.copy()
    query[parameter] = str(number)
    return f"?{query.urlencode()}"


@register.filter
def is_written(page: str) -> bool:
    """Whether the operator has written one of the portal's own pages."""
    return FlatPage.objects.filter(url__startswith=f"/{page}/").exists()
