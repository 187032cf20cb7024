"""The one page that makes the owner. Only the link that the server prints leads to it."""

import shutil
import tempfile
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import guests
from accounts.access import visitor_or_player
from accounts.views import form_page, submit
from core.refusal import Refusal
from hosting import actions, following
from hosting.backups import failures, restoring
from hosting.owner.forms import PURPOSES, BackupForm, FirstRunForm
from hosting.owner.settings_page import until_in_force

PAGE = "hosting/first_run.html"
BadBackup = Refusal.coded("bad_backup", "That file is not a backup of a portal.", status=400)
REFUSALS = {
    failures.Damaged: BadBackup.saying("That backup is damaged. Try an older one."),
    failures.FromNewerRelease: BadBackup.saying(
        "That backup is from a newer release. Download the newest portal, and try again there."
    ),
    failures.NoRoom: BadBackup.saying("The disk has no room for that backup."),
}


@form_page
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    key, wanted = request.GET.get("key", ""), following.stored().get("setup_key")
    if not wanted or not constant_time_compare(key, wanted) or actions.has_owner():
        raise actions.NoSetUp
    viewer = visitor_or_player(request)
    is_sent, is_restoring = request.method == "POST", "restore" in request.POST
    guest = viewer if viewer and viewer.temporary else None
    form = FirstRunForm(request.POST if is_sent and not is_restoring else None, guest)
    upload = BackupForm(request.POST, request.FILES) if is_restoring else BackupForm()
    context = {
        "purposes": PURPOSES,
        "own": form,
        "upload": connection.vendor == "sqlite" and upload,
    }

    def set_up() -> HttpResponse:
        owner = form.owner
        owner.username = form.cleaned_data["username"]
        if not owner.check_password(form.cleaned_data["password1"]):
            owner.set_password(form.cleaned_data["password1"])
        actions.set_up(key=key, owner=owner, chosen=form.chosen(), at=timezone.now())
        guests.sign_in(request, owner)
        until_in_force()
        return redirect("ready")

    if is_restoring and context["upload"]:
        return submit(request, upload, lambda: _restore(request, upload), PAGE, **context)
    return submit(request, form, set_up, PAGE, **context)


def _restore(request: HttpRequest, upload: BackupForm) -> HttpResponse:
    with tempfile.TemporaryDirectory() as aside:
        copy = Path(aside) / "backup.sqlite3"
        try:
            with copy.open("wb") as file:
                shutil.copyfileobj(upload.cleaned_data["backup"], file)
            with following.held_shut():
                until_in_force()
                restoring.restore(copy)
        except failures.Unusable as error:
            raise REFUSALS.get(type(error), BadBackup) from None
        except OSError:
            raise REFUSALS[failures.NoRoom] from None
    key = actions.key_to_set_up()
    until_in_force()
    request.session = type(request.session)()  # The one that came is of the data that has gone.
    messages.success(request, _("The backup is in place, with all its accounts and games."))
    return redirect(f"{reverse('first_run')}?key={key}" if key else "account_login")


def ready(request: HttpRequest) -> HttpResponse:
    following.read()
    return render(request, "hosting/ready.html", {"signup_code": settings.SIGNUP_CODE})
