"""Adding pupils, their cards, and what a teacher does to one of them."""

import re
from collections.abc import Sequence

from allauth.account.utils import perform_login
from django.contrib import messages
from django.contrib.auth import logout
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts.actions import groups
from accounts.actions.conduct import recheck_sockets
from accounts.guests import address_of
from accounts.links import absolute
from accounts.models import Group, Membership
from accounts.return_to import post_only
from accounts.searching import bare
from accounts.tokens import digest_of
from accounts.views import form_page, posted, submit, valid
from core import clock
from core.compiled import compiled
from groups import access, progress, refusals
from groups.actions import people, pupils
from groups.cards import Card
from groups.class_lists import Pupil, Question
from groups.forms import ListForm, MoveForm, NameForm
from moderation.actions import departure

QUESTIONS = {
    Question.COLUMNS: gettext_lazy("Which column has the first names?"),
    Question.ORDER: gettext_lazy("Does each name begin with the first name, or with the surnames?"),
    Question.ROWS: gettext_lazy("Are the ticked rows your pupils? Untick any that is not."),
}
PAGE = "groups/add_pupils.html"


@post_only
def preview(request: HttpRequest, code: str) -> HttpResponse:
    group, form = access.teaching(code, request.user.pk).group, ListForm(request.POST)
    if request.accepts("text/html"):
        return render(request, PAGE, {"form": form, **_previewing(group, form)})
    reading = valid(form).reading()
    question = reading.question and QUESTIONS[reading.question]
    return JsonResponse(
        {"pupils": [each._asdict() for each in reading.pupils], "question": question}
    )


@form_page
def add(request: HttpRequest, code: str) -> HttpResponse:
    teacher, form = access.teaching(code, request.user.pk), ListForm(posted(request))
    if form.is_valid() and not (new := form.pupils()):
        form.add_error("names", _("There is no pupil's name here."))
    if form.is_bound and not request.accepts("text/html"):
        valid(form)

    def make() -> HttpResponse:
        seen, address = form.cleaned_data["seen"], address_of(request)
        cards = pupils.add(
            teacher=teacher, pupils=new, seen=seen, address=address, at=timezone.now()
        )
        return _showing(request, teacher.group, cards)

    return submit(request, form, make, PAGE, **_previewing(teacher.group, form))


def _previewing(group: Group, form: ListForm) -> dict[str, object]:
    if not form.is_valid():
        return {"group": group}
    reading = form.reading()
    present = [bare(name) for name in group.memberships.pupils().values_list("name", flat=True)]
    rows = [(row, bool(row.pupil) and _may_be_among(row.pupil, present)) for row in reading.rows]
    examples = [row.cells for row in reading.rows if row.is_ticked][:3]
    return {
        "group": group,
        "reading": reading,
        "question": reading.question and QUESTIONS[reading.question],
        "rows": rows,
        "columns": [
            (at, ", ".join(cells[at] for cells in examples if at < len(cells)))
            for at in reading.name_columns
        ],
        "seen": len(present),
    }


def _may_be_among(pupil: Pupil | None, present: list[str]) -> bool:
    """A class has only as much of a surname as tells its pupils apart."""
    whole = re.sub(r"\W", "", bare(" ".join(pupil or ())))
    first = re.sub(r"\W", "", bare(pupil.first if pupil else ""))
    stems = (re.sub(r"\W", "", name) for name in present)
    return any(
        whole.startswith(stem) and (len(stem) > len(first) or stem == whole) for stem in stems
    )


@post_only
def new_cards(request: HttpRequest, code: str) -> HttpResponse:
    """For everybody, or for those who have never logged in."""
    group = access.teaching(code, request.user.pk).group
    places = group.memberships.pupils().select_related("user")
    places = places if "all" in request.POST else places.filter(user__last_login=None)
    cards = pupils.replace_cards(places=progress.by_name(places), address=address_of(request))
    return _showing(request, group, cards)


@post_only
def log_out(request: HttpRequest, code: str) -> HttpResponse:
    group = access.teaching(code, request.user.pk).group
    groups.log_out(pupils=group.memberships.pupils())
    messages.success(request, _("Every pupil is logged out, on every device."))
    return redirect(group)


@post_only
def act_on(request: HttpRequest, code: str, place_id: int, action: str) -> HttpResponse:
    own = (access.leading if action == "remove" else access.teaching)(code, request.user.pk)
    place, group, now = access.person(own, place_id), own.group, clock.now()
    match action:
        case "rename":
            pupils.rename(place=place, now=now, **valid(NameForm(request.POST)).cleaned_data)
            messages.success(request, _("Renamed. Their card still works."))
            return redirect("group_person", code, place_id)
        case "card":
            cards = pupils.replace_cards(places=[place], address=address_of(request))
            return _showing(request, group, cards)
        case "release":
            return _showing(request, group, [pupils.release(place=place)])
        case "move":
            to = access.teaching(
                valid(MoveForm(request.POST)).cleaned_data["to"], own.user_id
            ).group
            pupils.move(place=place, to=to, now=now)
            messages.success(
                request, _("Moved to %(name)s. Their card still works.") % {"name": to}
            )
        case "remove" if group.is_class:
            departure.delete_account(player=place.user, now=now)
            messages.success(request, _("The pupil has been deleted."))
        case "remove":
            people.leave(place=place, at=now.wall)
        case _:
            raise Http404
    return redirect(group)


def _showing(request: HttpRequest, group: Group, cards: Sequence[Card]) -> HttpResponse:
    shown = [
        {
            "name": card.name,
            "login": card.login,
            "password": card.password,
            "url": card.secret and absolute(reverse("card", args=[card.secret]), request),
        }
        for card in cards
    ]
    if not request.accepts("text/html"):
        return JsonResponse({"cards": shown})
    return render(request, "groups/cards.html", {"group": group, "cards": shown})


@form_page
@never_cache
def card(request: HttpRequest, secret: str) -> HttpResponse:
    """What a card's QR code opens. A camera may fetch it unasked, so only a `POST` logs in."""
    if (place := _holder_of(digest_of(secret.lower())).first()) is None:
        raise refusals.NoSuchCard
    if request.method != "POST":
        return render(request, "groups/card.html", {"place": place})
    if (earlier := request.user.pk) is not None:
        logout(request)
        recheck_sockets(user_id=earlier)
    response: HttpResponse = perform_login(request, place.user, redirect_url="/")
    return response


@compiled
def _holder_of(card_digest: str) -> QuerySet[Membership]:
    places = Membership.objects.pupils().filter(card_digest=card_digest, group__deleted_at=None)
    return places.select_related("user", "group")
