"""What a burst of calls says, in its receiver's language."""

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from core import games
from push.models import Call, Receiver

CAUSES = {
    Call.Cause.PLACE: _("Place your fleet: %(name)s is your opponent."),
    Call.Cause.TURN: _("It is your turn against %(name)s."),
    Call.Cause.RUNNING_OUT: _("Your time against %(name)s is about to run out."),
    Call.Cause.CHALLENGE: _("%(name)s challenges you to %(game)s."),
    Call.Cause.EVENT: _("%(name)s is about to start."),
}


def push_of(receiver: Receiver, calls: list[Call]) -> dict[str, str]:
    with translation.override(receiver.language):
        lines = _lines(calls)
        url = calls[0].url if len(lines) == 1 else reverse("your_turn")
        return {"title": settings.PORTAL_NAME, "body": _summary(lines), "url": url}


def mail_of(receiver: Receiver, calls: list[Call], address: str) -> EmailMessage:
    site = settings.PORTAL_URL or receiver.site
    stop = site + reverse("stop_mail", args=[receiver.token])
    with translation.override(receiver.language):
        lines = _lines(calls)
        paragraphs = [f"{words}\n{site}{url}" for url, words in lines.items()]
        paragraphs.append(gettext("To get no more of these mails:") + f"\n{stop}")
        return EmailMessage(
            " ".join(f"[{settings.PORTAL_NAME}] {_summary(lines)}".split()),
            "\n\n".join(paragraphs),
            to=[address],
            headers={
                "List-Unsubscribe": f"<{stop}>",
                "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
                "Auto-Submitted": "auto-generated",
            },
        )


def _lines(calls: list[Call]) -> dict[str, str]:
    """The latest about each page. A challenge's title is its game."""
    return {
        call.url: CAUSES[Call.Cause(call.cause)]
        % {"name": call.other or call.title, "game": games.title_of(call.title)}
        for call in calls
    }


def _summary(lines: dict[str, str]) -> str:
    first, *rest = lines.values()
    more = ngettext("And %(count)d more thing waits.", "And %(count)d more things wait.", len(rest))
    return f"{first} {more % {'count': len(rest)}}" if rest else first
