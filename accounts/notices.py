"""What a notice says. It is stored as a kind and details, and worded in the reader's language."""

from collections.abc import Mapping
from datetime import UTC, datetime

from django.utils.translation import gettext, gettext_noop

WORDS = {
    "warning": gettext_noop("A moderator has warned you: %(reason)s"),
    "mute": gettext_noop("You cannot chat until %(until)s. Reason: %(reason)s"),
    "mute_for_good": gettext_noop("You cannot chat any more. Reason: %(reason)s"),
    "renamed": gettext_noop(
        "A moderator has changed your name to %(name)s. Log in with it from now on. "
        "Reason: %(reason)s"
    ),
    "guest_renamed": gettext_noop(
        "A moderator has changed your name to %(name)s. Reason: %(reason)s"
    ),
    "refund": gettext_noop("A moderator has undone a match, moving your points by %(change)s."),
    "refunds": gettext_noop(
        "A moderator has undone %(matches)s matches, moving your points by %(change)s."
    ),
    "report_handled": gettext_noop("A moderator has dealt with your report. Thank you."),
}


def words_of(kind: str, details: Mapping[str, str]) -> str:
    return gettext(WORDS[kind]) % details


def until(ends_at: datetime) -> str:
    """Pages find this form in a text, and put it in the reader's own time (`local_time.js`)."""
    return f"{ends_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
