"""Paste a list, see a preview, and print the cards."""

from collections import Counter
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.access import player_of
from accounts.views import submit
from moderation import access, class_lists
from moderation.actions import classes
from moderation.actions.classes import MAX_PUPILS
from moderation.class_lists import Flaw
from moderation.forms import ClassListForm
from moderation.refusals import TooManyPupils

MAX_OTHER_LINES = 50
TEMPLATE = "moderation/admin/classes.html"
REASONS = {
    Flaw.HEADING: _("It looks like a title or a heading."),
    Flaw.NO_NAME: _("It does not look like a name."),
    Flaw.NOT_ALLOWED: _("It gives no name that is allowed."),
}


def page(request: HttpRequest, admin: dict[str, Any]) -> HttpResponse:
    moderator = player_of(request)
    access.check_moderator(moderator)
    form = ClassListForm(request.POST if request.method == "POST" else None)
    context = {**admin, "title": gettext("Class accounts")}

    def preview_or_create() -> HttpResponse:
        school_class, at = form.cleaned_data["school_class"], timezone.now()
        group = classes.class_called(school_class, moderator)
        if group and "reprint" in request.POST:
            return cards_page(request, classes.new_cards(moderator=moderator, group=group, at=at))
        members = list(group.memberships.pupils().values_list("name", flat=True)) if group else []
        reading = class_lists.read(form.cleaned_data["names"], swapped=form.cleaned_data["swapped"])
        count = sum(not line.flaw for line in reading.lines)
        if count > MAX_PUPILS or len(reading.lines) > MAX_PUPILS + MAX_OTHER_LINES:
            raise TooManyPupils(limit=MAX_PUPILS, count=len(reading.lines))
        lines = class_lists.with_accounts(
            reading.lines, partial(_is_free, {*map(names.name_key, members)})
        )
        pupils = [(e.account, f"{e.first_name} {e.surname}") for e in lines if e.account]
        previewed = " ".join(account for account, _ in pupils)
        # Only what was previewed is made, so a second press makes nobody twice.
        if pupils and request.POST.get("confirmed") == previewed:
            made = classes.create(
                moderator=moderator, school_class=school_class, pupils=pupils, at=at
            )
            return cards_page(request, made)
        preview = {
            "lines": [(line, line.flaw and REASONS[line.flaw]) for line in lines],
            "twice": [name for name, times in Counter(n for _, n in pupils).items() if times > 1],
            "is_surname_first": reading.is_surname_first,
            "previewed": previewed,
            "count": len(pupils),
            "members": len(members),
            "unused": group and classes.unused_in(group).count(),
            "has_changed": "confirmed" in request.POST,
        }
        return render(request, TEMPLATE, {**context, **preview, "form": form})

    return submit(request, form, preview_or_create, TEMPLATE, **context)


def cards_page(request: HttpRequest, cards: list[classes.Card]) -> HttpResponse:
    return render(request, "moderation/cards.html", {"cards": cards})


def _is_free(in_class: set[str], name: str) -> bool:
    try:
        names.validate_name(name)
    except ValidationError:
        return False
    return names.name_key(name) not in in_class
