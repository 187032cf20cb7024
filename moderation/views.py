"""The players' side: reporting, and deleting an account, which edits reports and the log."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import player_of
from accounts.forms import ConfirmPasswordForm
from accounts.views import back, form_page, submit
from moderation.actions import departure, reports
from moderation.forms import ReportForm
from moderation.refusals import TooManyPasswords
from profiles.views import DOWNLOADS as DOWNLOADS
from profiles.views import account as account
from profiles.views import download as download
from sockets import clock
from sockets.limits import Quota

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
            filed = reports.report_message(reporter=reporter, message_id=data["message"], **filing)
        elif data["event"]:
            filed = reports.report_event(reporter=reporter, code=data["event"], **filing)
        else:
            filed = reports.report_player(reporter=reporter, name=data["player"], **filing)
        thanks = _("Thank you. A moderator will look at your report.")
        if not request.accepts("text/html"):
            return JsonResponse({"message": thanks})
        messages.success(request, thanks)
        return back(request, filed.event.get_absolute_url() if filed.event else "/")

    return submit(request, form, file, "moderation/report.html")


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


@form_page
def delete_bot(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = player_of(request).bots.filter(pk=bot_id, is_active=True).first()
    if bot and request.method != "POST":
        return render(request, "moderation/delete_bot.html", {"bot": bot})
    if bot:
        departure.delete_bot(bot=bot, now=clock.now())
        messages.success(request, _("The bot has been deleted."))
    return redirect("programs")
