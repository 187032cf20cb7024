"""The settings page. Each of its buttons says in `do` what it is for."""

import asyncio
from collections.abc import AsyncIterator, Callable
from functools import partial
from importlib.metadata import version
from typing import Any
from urllib.parse import urlencode

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import sign_on
from accounts.access import player_named, player_of
from accounts.forms import ConfirmPasswordForm
from accounts.models import User
from accounts.views import back, form_page, submit, valid
from core.refusal import TryAgain
from hosting import actions, following, services
from hosting.backups import failures, keeping
from hosting.owner.forms import PURPOSES, ModeratorForm, SettingsForm, TestMailForm
from hosting.serving import schedule
from hosting.serving.network import Network
from moderation.actions import team
from moderation.actions.audit import Act, record
from moderation.views import PASSWORDS

CHECK_SECONDS = 4
PIECE_BYTES = 256 * 1024


@form_page
def page(request: HttpRequest) -> HttpResponse:
    following.read()  # Another server may have saved them within this second.
    owner, do = player_of(request), request.method == "POST" and request.POST.get("do", "save")
    forms: dict[object, Any] = {
        "save": SettingsForm(request.POST if do in ("save", "test") else None),
        "test": TestMailForm(request.POST if do == "test" else None, initial={"to": owner.email}),
        "appoint": ModeratorForm(request.POST if do == "appoint" else None),
        "download": ConfirmPasswordForm(owner, request.POST if do == "download" else None),
    }
    if do == "download":
        PASSWORDS.spend(owner.pk)
    context = {
        "forms": forms,
        "purposes": [(*words, urlencode(sets)) for *words, sets in PURPOSES.values()],
        "moderators": User.objects.filter(is_staff=True, is_active=True).order_by("pk"),
        "version": version("games-portal"),
        "findings": partial(services.findings, CHECK_SECONDS),
        "last_backup": keeping.latest(),
        "is_embedded": connection.vendor == "sqlite",
        "data_dir": settings.DATA_DIR,
        "own_callback": sign_on.callback_for(request),
    }
    if do in ("network", "dismiss"):
        return BUTTONS[do](request, forms)
    if do not in BUTTONS or (do == "test" and not forms["save"].is_valid()):
        return render(request, "hosting/settings.html", context)
    act = partial(BUTTONS[do], request, forms)
    return submit(request, forms[do], act, "hosting/settings.html", **context)


def until_in_force() -> None:
    """The next page is to show the address that the portal has begun to listen on."""
    if Network.current:
        async_to_sync(schedule.follow_the_owner)()


def _save(request: HttpRequest, forms: dict[object, Any]) -> HttpResponse:
    actions.decide(owner=player_of(request), chosen=forms["save"].chosen(), at=timezone.now())
    until_in_force()
    messages.success(request, _("The settings are saved, and in force."))
    return redirect("settings")


def _test_mail(request: HttpRequest, forms: dict[object, Any]) -> HttpResponse:
    saved, to = _save(request, forms), forms["test"].cleaned_data["to"]
    if not settings.HAS_MAIL:
        messages.error(request, _("No test was sent, as there is no mail server."))
        return saved
    words = _("This is a test. The portal's mail works.")
    try:
        EmailMessage(f"[{settings.PORTAL_NAME}] {words}", words, to=[to]).send()
    except (OSError, ValueError) as error:
        told = _("The test could not be sent:")
        messages.error(request, f"{told} {services.cause_of(error)}")
    else:
        messages.success(request, _("A test is on its way to %(email)s.") % {"email": to})
    return saved


def _let_others_in(request: HttpRequest, forms: object) -> HttpResponse:
    actions.decide(owner=player_of(request), chosen={"network": "on"}, at=timezone.now())
    until_in_force()
    return back(request, "settings")


def _appoint(request: HttpRequest, forms: dict[object, Any]) -> HttpResponse:
    player = player_named(forms["appoint"].cleaned_data["name"], request.user.pk)
    team.appoint(player=player, by=player_of(request), at=timezone.now())
    messages.success(request, _("%(name)s is now a moderator.") % {"name": player})
    return redirect("settings")


def _dismiss(request: HttpRequest, forms: object) -> HttpResponse:
    player = player_named(valid(ModeratorForm(request.POST)).cleaned_data["name"], request.user.pk)
    team.dismiss(player=player, by=player_of(request), at=timezone.now())
    return redirect("settings")


def _download(request: HttpRequest, forms: object) -> Any:
    if connection.vendor != "sqlite":
        return redirect("settings")
    try:
        copy = keeping.fresh_copy()
    except failures.Unusable as error:
        raise CannotCopy(cause=error) from None
    record(player_of(request), Act.BACKUP, None, at=timezone.now())
    name = f"portal-{timezone.localdate()}.sqlite3"
    response = FileResponse(copy.open("rb"), as_attachment=True, filename=name)
    response.streaming_content = _pieces_of(response.file_to_stream)
    response["Content-Encoding"] = "identity"  # Django would make a gzip file of each piece.
    return response


async def _pieces_of(file: Any) -> AsyncIterator[bytes]:
    """Under ASGI, Django reads an iterator that is not asynchronous into a list."""
    while piece := await asyncio.to_thread(file.read, PIECE_BYTES):
        yield piece


CannotCopy = TryAgain.saying("The backup could not be made: %(cause)s.")
BUTTONS: dict[object, Callable[[HttpRequest, dict[object, Any]], HttpResponse]] = {
    "save": _save,
    "test": _test_mail,
    "network": _let_others_in,
    "appoint": _appoint,
    "dismiss": _dismiss,
    "download": _download,
}
