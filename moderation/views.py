"""The players' side: reporting, and their own account and data."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import player_of
from accounts.forms import ConfirmPasswordForm
from accounts.views import back, form_page, submit
from moderation import export
from moderation.actions import departure, reports
from moderation.forms import ReportForm
from moderation.refusals import TooManyDownloads, TooManyPasswords
from sockets import clock
from sockets.limits import Quota

DOWNLOADS = Quota("downloads", limit=10, seconds=60 * 60, refusal=TooManyDownloads)
PASSWORDS = Quota("passwords", limit=5, seconds=60, refusal=TooManyPasswords)


@form_page
def report(request: HttpRequest) -> HttpResponse:
    reporter = player_of(request)
    form = ReportForm(
        request.POST if request.method == "POST" else None, initial=request.GET.dict()
    )

    def file() -> HttpResponse:
        data = form.cleaned_data
        filing = {"reason": data["reason"], "note": data["note"], "at": timezone.now()}
        if data["message"]:
            reports.report_message(reporter=reporter, message_id=data["message"], **filing)
        else:
            reports.report_player(reporter=reporter, name=data["player"], **filing)
        thanks = _("Thank you. A moderator will look at your report.")
        if not request.accepts("text/html"):
            return JsonResponse({"message": thanks})
        messages.success(request, thanks)
        return back(request)

    return submit(request, form, file, "moderation/report.html")


@require_safe
def account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context = {
        "blocks": player.blocks.select_related("blocked"),
        "sanctions": player.sanctions.in_force(timezone.now()),
        "lists_all_notices": True,
    }
    return render(request, "moderation/account.html", context)


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    DOWNLOADS.spend(player.pk)
    return JsonResponse(
        export.data_of(player),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="my-data.json"'},
    )


@form_page
def delete_account(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = ConfirmPasswordForm(player, request.POST if request.method == "POST" else None)
    if form.is_bound:
        PASSWORDS.spend(player.pk)
    if form.is_valid():
        departure.delete_account(player=player, now=clock.now())
        logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("lobby")
    return render(request, "moderation/delete_account.html", {"form": form})
